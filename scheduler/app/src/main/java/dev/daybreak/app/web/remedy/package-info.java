/** What stands in an instance's way, and the remedies for it as buttons and as JSON. */
@NullMarked
package dev.daybreak.app.web.remedy;

import org.jspecify.annotations.NullMarked;
