package io.formlock.jdbc.sql.tree;

import java.util.List;

/**
 * The type that a cast names.
 *
 * @param name its words in upper case with one space between, such as {@code CHARACTER VARYING}; a
 *     quoted word keeps its case and stands in double quotes
 * @param arguments its length, precision or scale
 * @param dimensions how many times it is made an array
 */
public record TypeName(String name, List<String> arguments, int dimensions) {}
