package dev.bellman.export;

import static com.google.common.truth.Truth.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** Reads back a report, or its source. */
final class Pages {
  private Pages() {}

  /** The texts at an XPath. But for its one input, the page's body is well-formed XML. */
  static List<String> find(Object report, String path) {
    String html = report.toString();
    assertThat(html).doesNotContainMatch("NaN[ ,\"<%]|Infinity[ ,\"%]|https?:|src=|href=|url\\(");
    String main = html.substring(html.indexOf("<main>"), html.indexOf("</main>") + 7);
    var source = new InputSource(new StringReader(main.replaceAll("<input[^>]*>", "")));
    try {
      var page = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(source);
      var found =
          (NodeList)
              XPathFactory.newInstance().newXPath().evaluate(path, page, XPathConstants.NODESET);
      return IntStream.range(0, found.getLength())
          .mapToObj(i -> found.item(i).getTextContent())
          .toList();
    } catch (Exception malformed) {
      throw new AssertionError(malformed);
    }
  }

  /** The opening sentence. */
  static String answer(Object report) {
    return find(report, "//p[@class='answer']").get(0);
  }

  /** The rows of the first table with such a first heading, each as "a | b | c". */
  static List<String> rows(Object report, String firstHeading) {
    String table = "(//table[thead/tr/th[1]='" + firstHeading + "'])[1]";
    int width = find(report, table + "//th").size();
    List<String> cells = find(report, table + "//td");
    return IntStream.range(0, cells.size() / Math.max(1, width))
        .mapToObj(r -> String.join(" | ", cells.subList(r * width, (r + 1) * width)))
        .toList();
  }
}
