# Makes the man page of the format from the Markdown in formats/, so that it is written once.

function escaped(text,    count, parts, i, out) {
    count = split(text, parts, "\\")
    for (i = 1; i <= count; i++)
        out = out (i > 1 ? "\\e" : "") parts[i]
    gsub(/-/, "\\-", out)
    gsub(/'/, "\\(aq", out)
    return out ~ /^\./ ? "\\&" out : out
}

function embolden(text, sign,    count, parts, i, out) {
    count = split(text, parts, sign)
    for (i = 1; i <= count; i++)
        out = out (i == 1 ? "" : (bold = !bold) ? "\\fB" : "\\fR") parts[i]
    return out
}

function prose(text,    link) {
    while (match(text, /!?\[[^]]*\]\([^) ]*\)/)) {
        link = substr(text, RSTART, RLENGTH)
        sub(/^!?\[/, "", link)
        sub(/\].*/, "", link)
        text = substr(text, 1, RSTART - 1) link substr(text, RSTART + RLENGTH)
    }
    sub(/^ +/, "", text)
    print embolden(embolden(escaped(text), "`"), "\\*\\*")
}

# A row becomes a paragraph under its first cell.
function table_row(    count, cells, i) {
    gsub(/\\\|/, "\001")
    count = split($0, cells, / *\| */)
    for (i = 2; i < count; i++) {
        gsub(/\001/, "|", cells[i])
        if (!in_table)
            heads[i] = cells[i]
        else if (i == 2 || cells[i] != "") {
            if (i != 3)
                print i == 2 ? ".TP" : ".br"
            prose((i > 2 && count > 4 ? heads[i] ": " : "") (cells[i] == "" ? "-" : cells[i]))
        }
    }
    in_table = 1
}

BEGIN {
    print ".TH KIFU 5 \"\" kifu \"kifu manual\""
    print ".SH NAME"
    print "kifu \\- records of octal games and Ackermann's Universe"
}

/^```/ {
    if (!in_code)
        print ".PP\n" (NF == 2 ? "\\fI" escaped($2) "\\fR:\n" : "") ".RS 2\n.EX"
    else
        print ".EE\n.RE"
    in_code = !in_code
    next
}
in_code { print escaped($0); next }
/^$/ { in_table = 0; fresh = 1; next }
/^#/ { level = $1 == "#" ? ".SH " : ".SS "; sub(/^#+ /, ""); gsub(/`/, "")
       print level escaped(level == ".SH " ? toupper($0) : $0); headed = 1; next }
/^\| *-+ *\|/ { next }
/^\|/ { table_row(); headed = 0; next }
/^- / { print ".IP \\(bu 2"; sub(/^- /, ""); fresh = 0 }
{
    if (fresh && !headed)
        print ".PP"
    fresh = headed = 0
    prose($0)
}

END { print ".SH SEE ALSO\n.BR kifu (1)" }
