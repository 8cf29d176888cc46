/* The files of lib/draw/page, as strings. */
#ifndef DRAW_ASSETS_H
#define DRAW_ASSETS_H

extern const char *const figure_css, *const page_css, *const page_html, *const page_js;

#endif
