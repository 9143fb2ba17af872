/** Bellman's models from CSV tables and workbooks, and from and to Cassandra's format. */
module dev.bellman.formats {
  requires transitive dev.bellman;
  requires de.siegmar.fastcsv;
  requires java.xml;
  requires org.apache.commons.compress;
  requires org.dhatim.fastexcel.reader;
  requires static org.jspecify;

  exports dev.bellman.formats;
}
