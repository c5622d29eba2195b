package io.formlock.console.studio;

import static java.util.Objects.requireNonNullElse;

import io.formlock.assistant.Shape;
import io.formlock.format.Format;
import io.formlock.format.Traits;
import io.formlock.regex.Language;
import io.formlock.regex.Regex;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that the studio shows of a valid format at each keystroke. Timing the schemes comes later.
 */
record Preview(
    Traits traits,
    List<SampleEncryptor.Trial> values,
    List<SampleEncryptor.Trial> samples,
    StrengthPlot plot,
    @Nullable AutomatonDrawing drawing) {
  private static final int SAMPLES = 4;

  static Preview of(Design design) {
    Format format = Format.of(design.options());
    SampleEncryptor bench = new SampleEncryptor(format, design.pass());
    Optional<Language> language = design.shape(format).map(Preview::language);
    return new Preview(
        format.traits(),
        design.values().stream().map(bench::encrypt).toList(),
        format.samples(SAMPLES, 0).stream().map(bench::encrypt).toList(),
        language
            .map(members -> StrengthPlot.of(format, members))
            .orElseGet(() -> StrengthPlot.of(format)),
        language.map(members -> AutomatonDrawing.of(members.regex())).orElse(null));
  }

  private static Language language(Shape shape) {
    Regex regex = Regex.compile(shape.pattern(), shape.symbols());
    return regex.language(
        shape.minLength(), requireNonNullElse(shape.maxLength(), regex.defaultMaxLength()));
  }
}
