#!/bin/sh
# Puts a Himmelbett tape into one of a PiDP-8/I's boot slots, and keeps what was there. docs/pdp8-hardware.md explains.
set -eu

boot=${BOOT:-/opt/pidp8i/share/boot}
port=2323
mark='; Himmelbett. pidp8i-slot.sh wrote this, and its --restore puts back what was here.'

fail() {
    echo "pidp8i-slot.sh: $1" >&2
    exit 2
}

case $#:${1:-} in
3:--solo) job=solo tape=$2 slot=$3 ;;
2:--restore) job=restore slot=$2 ;;
2:[!-]*) job=two tape=$1 slot=$2 ;;
*) fail 'give [--solo] TAPE SLOT, or --restore SLOT' ;;
esac
case $slot in
[1-7]) ;;
*) fail "the slot must be 1 to 7, not '$slot'" ;;
esac
[ -d "$boot" ] || fail "there is no $boot. If the PiDP-8/I's boot scripts are elsewhere, name their folder with BOOT="
[ -w "$boot" ] || fail "cannot write in $boot: use sudo"
boot=$(cd "$boot" && pwd)
case $boot in
*[\ \;]*) fail "SIMH cannot load from $boot, whose name has a space or a semicolon" ;;
esac

script=$boot/$slot.script
kept=$script.before-himmelbett
copy=$boot/himmelbett-$slot.bin

is_ours() {
    [ -f "$script" ] && [ "$(head -n 1 "$script")" = "$mark" ]
}

is_there() {
    [ -e "$1" ] || [ -L "$1" ]
}

if [ "$job" = restore ]; then
    is_ours || fail "slot $slot does not hold Himmelbett, so it is left as it is"
    if is_there "$kept"; then mv "$kept" "$script"; else rm "$script"; fi
    rm -f "$copy"
    echo "Slot $slot is as it was."
    exit
fi

[ -f "$tape" ] && [ -r "$tape" ] || fail "cannot read the file $tape"
[ "$(head -c 2 <"$tape" | od -An -to1 | tr -d ' ')" = 200200 ] ||
    fail "$tape is not a BIN tape: make one with himmelbett pdp8 --tape FILE"

umask 022
trap 'rm -f "$copy.new" "$script.new"' EXIT
cat <"$tape" >"$copy.new"
{
    echo "$mark"
    echo "load $copy"
    if [ "$job" = two ]; then
        echo 'set ttix enabled' # SIMH's manual says that it is disabled at first.
        echo "attach ttix 127.0.0.1:$port"
    fi
    echo 'run 200'
} >"$script.new"

if is_there "$script" && ! is_ours; then
    cp -P --preserve --backup=numbered "$script" "$kept"
    echo "What was in slot $slot is kept as $kept."
fi
mv "$copy.new" "$copy"
mv "$script.new" "$script"
echo "Himmelbett is in slot $slot. Set the IF switches to $slot and the DF switches to 0, and toggle SING STEP."
[ "$job" = solo ] || echo "The console is the Bomber's. The Fighter, on this Pi, types: telnet 127.0.0.1 $port"
