/** What all pages share: errors, paging and wording. */
@NullMarked
package io.formlock.console.web;

import org.jspecify.annotations.NullMarked;
