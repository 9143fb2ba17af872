package dev.bellman.impl.text;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.bellman.impl.text.AtomicFiles.Bytes;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
  @TempDir Path directory;

  private Path old(String name) throws IOException {
    return Files.writeString(directory.resolve(name), "old");
  }

  private static Bytes text(String text) {
    return AtomicFiles.utf8(out -> out.append(text));
  }

  private static String writeAndRead(Path file, String text) throws IOException {
    AtomicFiles.write(Map.of(file, text(text)));
    return Files.readString(file);
  }

  @Test
  void makesDirectoriesAndReplacesAFile() throws IOException {
    Path file = directory.resolve("a/b/c.txt");
    assertThat(writeAndRead(file, "first")).isEqualTo("first");
    assertThat(writeAndRead(file, "Größe")).isEqualTo("Größe");
    assertThat(file.getParent().toFile().list()).hasLength(1);
  }

  @Test
  void aFailureInTheLastFileKeepsAllOldFilesAndNamesThatOne() throws IOException {
    Map<Path, Bytes> set = new TreeMap<>();
    set.put(old("a"), text("new"));
    set.put(directory.resolve("b"), text("new"));
    set.put(
        old("c"),
        out -> {
          out.write(new byte[100_000]);
          throw new IOException("disk full");
        });
    assertThat(assertThrows(IOException.class, () -> AtomicFiles.write(set)))
        .hasMessageThat()
        .isEqualTo(directory.resolve("c") + ": disk full");
    assertThat(Files.readString(directory.resolve("a"))).isEqualTo("old");
    assertThat(Files.readString(directory.resolve("c"))).isEqualTo("old");
    assertThat(directory.toFile().list()).asList().containsExactly("a", "c");
  }

  @Test
  void aDirectoryInTheWayIsNamed() throws IOException {
    Path taken = Files.createDirectory(directory.resolve("b"));
    assertThat(assertThrows(IOException.class, () -> writeAndRead(taken, "new")))
        .hasMessageThat()
        .startsWith(taken + ": is a directory");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkStaysALinkAndAPrivateFileStaysPrivate() throws IOException {
    var permissions = PosixFilePermissions.fromString("rw-r-----");
    Path file = Files.setPosixFilePermissions(old("a"), permissions);
    Path link = Files.createSymbolicLink(directory.resolve("b"), file);
    writeAndRead(link, "new");
    assertThat(Files.isSymbolicLink(link)).isTrue();
    assertThat(Files.readString(file)).isEqualTo("new");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(permissions);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void rootLeavesAFileToItsOwnerAndGroup() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"));
    Path file = old("a");
    Files.setAttribute(file, "unix:uid", 4321);
    Files.setAttribute(file, "unix:gid", 8765);
    assertThat(writeAndRead(file, "new")).isEqualTo("new");
    assertThat(Files.readAttributes(file, "unix:uid,gid"))
        .containsExactly("uid", 4321, "gid", 8765);
  }

  @Test
  void aMoveThatIsRefusedForAMomentIsTriedAgain() throws IOException {
    AtomicInteger tries = new AtomicInteger();
    AtomicFiles.retrying(
        () -> {
          if (tries.incrementAndGet() < 4) {
            throw new AccessDeniedException("held open");
          }
        });
    assertThat(tries.get()).isEqualTo(4);
    assertThrows(
        AccessDeniedException.class,
        () ->
            AtomicFiles.retrying(
                () -> {
                  throw new AccessDeniedException("held open for good");
                }));
  }

  @Test
  void aWindowsFileKeepsItsAccessControlList() throws IOException {
    var windows = Configuration.windows().toBuilder().setAttributeViews("basic", "owner", "acl");
    try (FileSystem disk = Jimfs.newFileSystem(windows.build())) {
      Path file = Files.writeString(disk.getPath("a"), "old");
      var service = disk.getUserPrincipalLookupService().lookupPrincipalByName("service");
      var acl =
          List.of(
              AclEntry.newBuilder()
                  .setType(AclEntryType.ALLOW)
                  .setPrincipal(service)
                  .setPermissions(AclEntryPermission.READ_DATA)
                  .build());
      Files.setAttribute(file, "acl:acl", acl);
      assertThat(writeAndRead(file, "new")).isEqualTo("new");
      assertThat(Files.getAttribute(file, "acl:acl")).isEqualTo(acl);
    }
  }

  @Test
  void aLinuxFileKeepsItsAccessControlList() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/setfacl")));
    Path file = old("a");
    var setting = new ProcessBuilder("setfacl", "-m", "u:4321:rw,g::-", file.toString());
    assumeTrue(setting.start().waitFor() == 0);
    writeAndRead(file, "new");
    Process listing = new ProcessBuilder("getfacl", "-n", file.toString()).start();
    assertThat(listing.inputReader().lines().toList())
        .containsAtLeast("user:4321:rw-", "group::---");
  }

  /** Root may rename anywhere, so only another user's run takes the path that copies. */
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aWritableFileIsReplacedWhereNoDraftCanTakeItsPlace() throws IOException {
    Path file = old("a");
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("r-x------"));
    assertThat(writeAndRead(file, "longer than before")).isEqualTo("longer than before");
    assertThat(writeAndRead(file, "short")).isEqualTo("short");
  }
}
