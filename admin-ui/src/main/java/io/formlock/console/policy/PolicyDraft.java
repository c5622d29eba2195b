package io.formlock.console.policy;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.Patch;
import com.github.difflib.patch.PatchFailedException;
import io.formlock.FormlockException;
import io.formlock.console.web.FormDigest;
import io.formlock.policy.ColumnName;
import io.formlock.policy.Policy;
import io.formlock.policy.PolicyEditor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.context.annotation.SessionScope;

/**
 * One user's unsaved changes. They are kept as steps, so that they can be made again on top of what
 * someone else has saved meanwhile.
 */
@Component
@SessionScope
public class PolicyDraft {
  private final PolicyFile file;
  private final List<Edit> edits = new ArrayList<>();
  private volatile List<String> notes = List.of();
  private String base = "";
  private String text = "";

  private record Edit(String note, UnaryOperator<String> change) {}

  /**
   * The changes at one moment.
   *
   * @param base the saved text that they were made to
   */
  public record Snapshot(String base, String text, List<String> notes) {
    /** Travels with a form, to show that it was filled in with these very texts in view. */
    public String stamp() {
      return FormDigest.of(base, text);
    }
  }

  PolicyDraft(PolicyFile file) {
    this.file = file;
  }

  /** What has been changed, in words. */
  public List<String> notes() {
    return notes;
  }

  /** The policy with the changes. */
  public Policy policy() {
    return file.parse(snapshot().text());
  }

  /** Makes a change, unless the result is not a valid policy. */
  public void edit(String note, Consumer<PolicyEditor> change) {
    add(
        snapshot(),
        new Edit(
            note,
            before -> {
              PolicyEditor editor = PolicyEditor.of(before, file.name());
              change.accept(editor);
              return editor.text();
            }));
  }

  /** Adds a field with its format's options, its placeholders and its columns. */
  public void addField(
      String name, Map<String, Object> format, List<String> pass, List<ColumnName> columns) {
    Map<String, Object> options = new LinkedHashMap<>(format);
    if (!pass.isEmpty()) {
      options.put("pass", pass);
    }
    if (!columns.isEmpty()) {
      options.put("columns", columns.stream().map(ColumnName::toString).toList());
    }
    edit("Add the field " + name, editor -> editor.addField(name, options));
  }

  /** A name for a new field that is as near to the wish as the other fields allow. */
  public String freeName(String wish) {
    String stem = wish.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "-");
    Set<String> taken = new HashSet<>();
    policy().fields().forEach(field -> Collections.addAll(taken, field.name(), field.label()));
    String name = stem;
    for (int n = 2; taken.contains(name); n++) {
      name = stem + "-" + n;
    }
    return name;
  }

  /** Takes a whole new text, which was written with {@code from} in view. */
  public void rewrite(Snapshot from, String note, String written) {
    Patch<String> patch = DiffUtils.diff(Diff.lines(from.text()), Diff.lines(written));
    add(from, new Edit(note, before -> patched(before, patch)));
  }

  public synchronized Snapshot snapshot() {
    if (edits.isEmpty()) {
      String saved = file.current().text();
      return new Snapshot(saved, saved, List.of());
    }
    return new Snapshot(base, text, notes);
  }

  /** Makes the same changes to the policy as it is saved now, or else throws and keeps them. */
  public synchronized void rebase() {
    String saved = file.current().text();
    String changed = saved;
    for (Edit edit : edits) {
      changed = edit.change().apply(changed);
    }
    adopt(saved, changed, List.copyOf(edits));
  }

  public synchronized void discard() {
    edits.clear();
    notes = List.of();
  }

  private synchronized void add(Snapshot from, Edit edit) {
    Snapshot start = edits.isEmpty() ? from : snapshot();
    String changed = edit.change().apply(start.text());
    if (!changed.equals(start.text())) {
      adopt(start.base(), changed, Stream.concat(edits.stream(), Stream.of(edit)).toList());
    }
  }

  private void adopt(String saved, String changed, List<Edit> steps) {
    file.parse(changed);
    discard();
    if (!changed.equals(saved)) {
      base = saved;
      text = changed;
      edits.addAll(steps);
      notes = steps.stream().map(Edit::note).toList();
    }
  }

  private static String patched(String text, Patch<String> patch) {
    try {
      return String.join("\n", patch.applyTo(Diff.lines(text)));
    } catch (PatchFailedException | IndexOutOfBoundsException e) {
      throw new FormlockException("the lines that you edited have changed or moved since", e);
    }
  }
}
