#include "draw/assets.h"

const char *const figure_css = (const char *)(const unsigned char[]){
#include "figure.css.inc"
    0};

const char *const page_css = (const char *)(const unsigned char[]){
#include "page.css.inc"
    0};

const char *const page_html = (const char *)(const unsigned char[]){
#include "page.html.inc"
    0};

const char *const page_js = (const char *)(const unsigned char[]){
#include "page.js.inc"
    0};
