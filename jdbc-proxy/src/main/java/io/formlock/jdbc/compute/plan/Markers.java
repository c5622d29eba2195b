package io.formlock.jdbc.compute.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The holes of one plan. In a piece the planner sees a harmless sum, and the hole's SQL takes its
 * place just before sending.
 */
public final class Markers {
  /** A statement whose own text has the start of a marker is refused. */
  static final String NUMBER = "918273645546372819";

  private static final Pattern MARKER = Pattern.compile("\\(" + NUMBER + "\\+(\\d+)\\)");

  private final List<Hole> holes = new ArrayList<>();

  String add(Hole hole) {
    holes.add(hole);
    return " (" + NUMBER + "+" + (holes.size() - 1) + ") ";
  }

  /** Puts SQL in the place of each marker. */
  public String expand(String planned, Function<Hole, String> sql) {
    return holes.isEmpty()
        ? planned
        : MARKER
            .matcher(planned)
            .replaceAll(
                marker ->
                    Matcher.quoteReplacement(
                        sql.apply(holes.get(Integer.parseInt(marker.group(1))))));
  }
}
