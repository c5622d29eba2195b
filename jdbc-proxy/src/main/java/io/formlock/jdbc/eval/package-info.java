/**
 * Evaluates SQL expressions on plaintext exactly as each database does. It knows nothing of
 * encryption. An operator, function or pair of types that is not listed here is refused.
 */
@NullMarked
package io.formlock.jdbc.eval;

import org.jspecify.annotations.NullMarked;
