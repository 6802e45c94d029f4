/* page.h - the parts of a manual page, printed on stdout as plain text or as Markdown.
 *
 * Texts come from users' rule files, and stay text in both styles. Each part ends in a blank line.
 */
#pragma once

#include "base/str.h"

enum page_style { PAGE_TEXT, PAGE_MARKDOWN };

void page_heading(enum page_style style, int level, const char *text);
/* In Markdown, `code spans` and indented blocks keep their meaning. */
void page_prose(enum page_style style, const char *text);
void page_code(enum page_style style, const char *caption, const char *language, const char *text);
/* One line for a Markdown table. */
const char *markdown_cell(const char *text);
/* A code span in Markdown; otherwise the text itself. */
const char *page_literal(enum page_style style, const char *text);
