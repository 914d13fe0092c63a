#!/bin/sh
# Writes the look-ups in src/ from a folder that holds the Unicode Character Database.
# Debian's package unicode-data puts one in /usr/share/unicode.
set -eu
ucd=$(cd "${1:?name the folder that holds UnicodeData.txt}" && pwd)
cd "$(dirname "$0")"

pack() {
    file=$1 name=$2
    shift 2
    gridlut pack "$ucd/$file" --ucd "$@" --index-type char --hot 128 --name "$name" -o "src/$name.rs"
}

pack UnicodeData.txt general_category --column 3 --default Cn --max-bytes 11000
pack EastAsianWidth.txt east_asian_width --max-bytes 3000
pack DerivedCoreProperties.txt is_xid_start --only XID_Start --max-bytes 3300
pack CaseFolding.txt case_fold --only C,S --column 3 --radix 16 --default index --max-bytes 3000
