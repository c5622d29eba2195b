package io.formlock.jdbc.ledger;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Session;

/**
 * All that a plan depends on, besides its text and the catalog's answers. Any connection may use a
 * plan that was made in an equal scope.
 *
 * @param partialSchema whether to allow writes while the policy's tables and columns are not all
 *     there, as a schema migration may need
 */
public record PlanScope(Session session, Formlock formlock, boolean partialSchema) {}
