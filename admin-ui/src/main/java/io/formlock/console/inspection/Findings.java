package io.formlock.console.inspection;

import io.formlock.console.jobs.Job;
import io.formlock.console.web.Words;
import io.formlock.operations.check.Check;
import io.formlock.operations.check.Finding;
import java.util.List;

/**
 * What a check had found at one moment.
 *
 * @param waiting whether there was nothing to show yet; the job may then be about another policy
 */
public record Findings(Job<Check.Report> job, Check.Depth depth, boolean waiting) {
  Findings now() {
    return new Findings(job, depth, job.running());
  }

  /** All of them, errors first. */
  public List<Finding> all() {
    Check.Report report = job.result();
    return report == null || waiting ? List.of() : report.findings();
  }

  /** Those about a field's columns or, given the empty name, about no field. */
  public List<Finding> about(String field) {
    return all().stream().filter(finding -> finding.field().equals(field)).toList();
  }

  /** How it ended, in a sentence. */
  public String summary() {
    Check.Report report = job.result();
    if (report == null) {
      return "The check failed. " + job.problem();
    }
    return "Checked %s of the policy's %s %s: %s, %s."
        .formatted(
            depth == Check.Depth.VALUES ? "every value" : "a sample",
            Words.count(report.columns(), "column"),
            Words.ago(job.started()),
            Words.count(report.of(Finding.Severity.ERROR).size(), "error"),
            Words.count(report.of(Finding.Severity.WARNING).size(), "warning"));
  }
}
