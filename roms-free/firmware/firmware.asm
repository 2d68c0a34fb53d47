; The lower ROM of the CPC 464 (firmware 1.0), 664 and 6128 (firmware 1.1). MODEL selects one.
;
; Written from the published entry points, register contracts and system variables (The Amstrad CPC
; Firmware Guide, Taylor and Defoe, 1992), and from what programs observe on the genuine machines. The
; tests that a file names among its sources hold those observations.
;
; Unless its contract says otherwise, a routine runs with the lower ROM in and the upper ROM out,
; keeps IX and IY, and may enable interrupts. Carry set means success.

FIRMWARE_1_1            equ MODEL != 464
FONT                    equ &3800

        include "../shared/macros.asm"
        include "../shared/interface.asm"
        include "hardware.asm"
        include "ram.asm"
        include "shortcuts.asm"

        org 0
        include "kernel/restarts.asm"
        include "kernel/signatures.asm"
        include "kernel/resident.asm"
        include "keys/expansions.asm"
    if MODEL != 664
        shortcut SET_OFFSET_ENTRY,scr_set_offset
    endif
        include "kernel/events.asm"
        include "kernel/timers.asm"
        include "kernel/roms.asm"
        include "machine/start.asm"
        shortcut RESTORE_JUMPBLOCK,jump_restore
        include "jumpblock.asm"
        include "machine/devices.asm"
        include "keys/scan.asm"
        include "../shared/add_a_to_hl.asm"
        include "keys/buffer.asm"
        include "keys/read.asm"
        include "keys/tables.asm"
        include "screen/mode.asm"
        include "screen/addresses.asm"
        include "screen/inks.asm"
        include "screen/pixels.asm"
        include "screen/boxes.asm"
        include "text/streams.asm"
        include "text/cursor.asm"
        include "text/characters.asm"
        include "text/controls.asm"
        include "graphics/state.asm"
        include "graphics/coordinates.asm"
    if FIRMWARE_1_1
        include "graphics/points.asm"
    endif
        shortcut READ_KEY_SHORTCUT,km_read_key
        include "sound/envelopes.asm"
        shortcut SCAN_KEYS_SHORTCUT,km_scan_keys
    if !FIRMWARE_1_1
        include "graphics/points.asm"
    endif
        include "graphics/lines.asm"
    if FIRMWARE_1_1
        include "graphics/fill.asm"
    endif
        include "sound/queues.asm"
        include "sound/player.asm"
        include "cassette/files.asm"
        include "cassette/blocks.asm"
        include "cassette/messages.asm"
        include "cassette/records.asm"
        include "cassette/write.asm"
        include "cassette/read.asm"
        include "editor/line.asm"
        include "editor/copy.asm"
        include "maths/maths.asm"

        place_maths_signature 464,real_signum
    if $ > FONT
        .error the firmware has run into the font
    endif
        org FONT
        incbin "font.bin"
