; BASIC 1.0 for the CPC 464, and 1.1 for the 664 and 6128. MODEL selects one.
;
; Written from the user manuals, the published system variables (The Amstrad CPC Firmware Guide,
; Taylor and Defoe, 1992), and from what programs observe on the genuine machines.
;
; These conventions hold wherever a contract does not say otherwise:
; - HL is the text pointer. It rests on the next token, never on a blank. A routine that reads no
;   text keeps it.
; - A statement's routine, do_NAME, is entered after its keyword, with A = (HL) and carry set if the
;   statement ends there. It returns with HL where execution goes on.
; - Values are worked on in the accumulator, `acc`. A function's routine, fn_NAME, leaves its result there.
; - AF, BC, DE, IX and IY are corrupted. A contract's "Corrupts" takes the place of that list, or adds
;   to it if it says "too". Even so, IX and IY are lost in whatever may call the maths pack, use a
;   file or collect garbage. The second register set is the firmware's.
; - An error does not return: it unwinds both stacks.

FIRMWARE_1_1            equ MODEL != 464
BASIC_1_1               equ FIRMWARE_1_1

; Addresses inside the ROM to which loaders jump, to show the prompt or to run the program in memory.
OLD_READY_SHORTCUT      equ &C064       ; the 464's, which DAMS uses on every model
READY_SHORTCUT          equ MODEL = 464 ? OLD_READY_SHORTCUT : &C058
RUN_SHORTCUT            equ MODEL = 464 ? &E9BD : MODEL = 664 ? &EA7D : &EA78

        include "../shared/macros.asm"
        include "../shared/interface.asm"
        include "../shared/entries.asm"
        include "names.asm"
        include "ram.asm"

        org UPPER_ROM
        db CLASS_ON_BOARD
        db 1,MODEL = 464 ? 0 : MODEL = 664 ? 1 : 2,0 ; mark, version, modification
        dw rom_names
        jp cold_start
rom_names:
        db "BASI","C"+LAST,0

        include "program/characters.asm"
        shortcut READY_SHORTCUT,ready
    if BASIC_1_1
        shortcut OLD_READY_SHORTCUT,ready
    endif
        include "program/tokens.asm"
        include "start.asm"
        include "prompt.asm"
        include "run/execute.asm"
        include "run/syntax.asm"
        include "run/stack.asm"
        include "run/jumps.asm"
        include "run/loops.asm"
        include "run/errors.asm"
        include "run/messages.asm"
        include "run/events.asm"
        include "run/handlers.asm"
        include "program/keywords.asm"
        include "program/tokenize.asm"
        include "program/list.asm"
        include "program/walk.asm"
        include "program/lines.asm"
        include "program/renumber.asm"
        include "values/expression.asm"
        include "values/accumulator.asm"
        include "values/operators.asm"
        include "values/maths.asm"
        include "values/variables.asm"
        include "values/default_types.asm"
        include "values/arrays.asm"
        include "values/user_functions.asm"
        include "values/strings.asm"
        include "values/temporaries.asm"
        include "values/heap.asm"
        include "values/memory.asm"
        include "values/himem.asm"
        include "numbers/parse.asm"
        shortcut RUN_SHORTCUT,run_program
        include "numbers/digits.asm"
        include "numbers/format.asm"
        include "numbers/template.asm"
        include "io/streams.asm"
        include "io/print.asm"
        include "io/using.asm"
        include "io/data.asm"
        include "io/input.asm"
        include "io/file_input.asm"
        include "io/files.asm"
        include "io/programs.asm"
        include "io/merge.asm"
        include "devices/text.asm"
        include "devices/graphics.asm"
        include "devices/sound.asm"
        include "devices/keys.asm"
        include "devices/machine.asm"
