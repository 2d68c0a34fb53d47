; BASIC's RAM. From the bottom up:
;
;   &0040  a direct command, or the line being entered, as tokens
;   &0170  the program; then variables, arrays, free memory, and strings up to HIMEM
;          above HIMEM: the file buffers, the user's own memory and user-defined symbols
;   &AC00  the variables below
;
; Programs PEEK and POKE many of these, so they keep their published addresses, which `pinned`
; checks. Each `area` gives the address in BASIC 1.0, then in 1.1. `cold_start` clears them, but
; for the line buffer, the stack and the accumulator, in which programs keep bytes across a reset.
;
; Sources: the firmware guide.

BASIC_RAM               equ &AC00
MACHINE_STACK_FLOOR     equ &BEB0       ; leaves the firmware room above the disc ROM's variables

TOKEN_AREA_SIZE         equ &130
LONGEST_BODY            equ 299
LONGEST_TEXT            equ 255
MOST_TEMPORARIES        equ 10
MOST_DIGITS             equ 10
LETTERS                 equ 26
HOOK_SIZE               equ 3
LONGEST_NUMBER          equ 29          ; as text: 20 digits, 6 commas, a point and two signs

; What BASIC keeps of an event that calls a subroutine.
HANDLER_PRIORITY        equ 0           ; the priority to go back to at RETURN
HANDLER_TEXT            equ 1           ; and the text pointer
HANDLER_TARGET          equ 3           ; the byte before the subroutine's line
HANDLER_SIZE            equ 5           ; one follows each of BASIC's own event blocks
SOUND_EVENT_SIZE        equ EVENT_SIZE+HANDLER_SIZE
TIMER_SIZE              equ TICKER_SIZE+SOUND_EVENT_SIZE
CHANNELS                equ 3
TIMERS                  equ 4

        area BASIC_RAM,BASIC_RAM
        variable squeeze_blanks,1       ; poked to drop needless blanks from lines as they are entered
    if !BASIC_1_1
        variable hooks,0                ; programs put jumps in these, which hold RET
        variable ready_hook,HOOK_SIZE   ; before the prompt, with A = 0
        variable error_hook,HOOK_SIZE   ; with A and E = the error's number
        variable statement_hook,HOOK_SIZE ; for a token that starts no statement, at HL
        variable function_hook,HOOK_SIZE ; for a code that is no function's
        variable operand_hook,HOOK_SIZE ; for a token that starts no operand
        variable tokenizer_hook,HOOK_SIZE ; before each item of the text at HL, with A = (HL)
        variable list_hook,HOOK_SIZE    ; before the token at HL is spelled out
        variable keyword_hook,HOOK_SIZE ; before the word at HL is looked up, with A = its initial
        variable spelling_hook,HOOK_SIZE ; for a token that LIST has no keyword for
        variable hooks_end,0
    endif
        pinned &AC1C,&AC01
        variable auto_on,1              ; AUTO: not 0 while it runs, the next line and the step
        variable auto_line,2
        variable auto_step,2
        variable stream,1               ; where output goes
        unused 1
        variable printer_column,1       ; from 1
        pinned &AC24,&AC09
        variable printer_width,1        ; WIDTH
        variable file_column,1          ; from 1
    if BASIC_1_1
        variable break_allowed,1        ; 0 after ON BREAK CONT
    endif
        pinned &AC26,&AC0C
        variable loop_stepping,1        ; 0 while NEXT makes a loop's first test; RENUM borrows it
        variable loop_start,REAL        ; FOR: the first value
        variable loop_key,2             ; see run/stack.asm
        variable scan_line,2            ; the line that a search for NEXT, WEND or DATA has reached
        variable break_seen,1           ; set by the break event's routine
        variable break_handler,HANDLER_SIZE
        variable break_event,2          ; the firmware's event block
        area_ends &AC38,&AC1E

        area &AC38,&AC1E
        variable sound_events,CHANNELS*SOUND_EVENT_SIZE
        variable timers,TIMERS*TIMER_SIZE
        pinned &ACA4,&AC8A
        variable line_buffer,LONGEST_TEXT+1 ; a line of text that is typed, read or listed
        variable loop_variable,2        ; FOR: the variable's value
        pinned &ADA6,&AD8C
        variable error_line,2           ; as current_line
        variable error_statement,2      ; as statement
        pinned &ADAA,&AD90
        variable error_number,1
    if BASIC_1_1
        variable disc_error,1           ; DERR
    endif
        variable continue_text,2        ; 0 if CONT is not possible
        variable continue_line,2        ; as current_line
        variable error_handler,2        ; its line, or 0
        variable in_error_handler,1
        variable sound_block,9          ; laid out in devices/sound.asm
        variable envelope_block,ENVELOPE_SIZE ; SYMBOL borrows it
        variable new_descriptor,0       ; of the string being made
        variable new_length,1
        variable new_address,2
        variable string_parameters,2    ; a list of the string parameters of every active FN
        pinned &ADD0,&ADB7
        variable variable_chains,2*LETTERS ; each is the offset of the newest variable with that initial
        variable function_chain,2       ; the same for DEF FN
        variable parameter_chain,2      ; those of the innermost active FN
        variable number,0               ; on its way to or from text. IX points here
        variable number_sign,1          ; bit 7
        variable number_point,1         ; how many digits come before the point; signed
        variable number_count,1         ; of significant digits; 0 for zero
        variable number_style,1         ; STYLE_ bits
        pinned &AE0C,&ADF3
        variable default_types,LETTERS  ; for each initial
        variable wanted_type,1          ; the type byte of the variable being looked for
        variable name_token,2           ; and where it is named
        unused 1
        variable number_width,1         ; a template's places before the point
        variable number_decimals,1
        variable number_currency,1      ; its sign, or 0
        variable template_offset,1      ; how much of it PRINT USING has used
        pinned &AE2E,&AE15
        variable data_line,2            ; READ: as current_line
        variable data_pointer,2         ; the end of the item last read
        variable control_top,2          ; the stack's top between statements
        pinned &AE34,&AE1B
        variable statement,2            ; the byte before the running statement
        variable current_line,2         ; points to the running line's number; 0 in a direct command
        variable tracing,1              ; TRON
        variable digits_mean,1          ; tokenizer: what a digit starts
        variable has_addresses,1        ; not 0 if some line numbers have become addresses
        variable loop_item_end,0        ; FOR borrows the next: the text after the name in its NEXT
        variable range_first,2          ; the line numbers of LIST and DELETE
        variable range_last,2
        variable load_address,2         ; from the input file's header, as are the type and the length
        variable input_options,1        ; see io/input.asm
        variable file_type,1
        variable file_length,2
        pinned &AE45,&AE2C
        variable protected,1            ; not 0: the program is wiped when it stops

        variable number_digits,MOST_DIGITS ; a "%" before the longest text may take the last one's place
        variable number_text,LONGEST_NUMBER ; filled from the end
        variable number_text_end,1      ; stays 0
        area_ends &AE72,&AE55

        area &AE72,&AE55
        variable call_address,3         ; a far address
        variable start_line,0           ; of CHAIN, which borrows the next
        variable call_text,2            ; the text pointer and SP during a CALL
        variable call_stack,2
        pinned &AE79,&AE5C
        variable zone,1
        unused 1
        pinned &AE7B,&AE5E
        variable himem,2
    if BASIC_1_1
        variable memory_top,2           ; the highest byte that BASIC was given
    else
        variable below_symbols,2        ; HIMEM as SYMBOL AFTER last left it; only programs read it
    endif
        variable token_area,2           ; where a typed line becomes tokens
        variable program_base,2         ; the 0 before the first line
        pinned &AE83,&AE66
        variable program_end,2          ; these four move together
        variable variables_start,2
        variable arrays_start,2
        variable arrays_end,2
        unused BASIC_1_1 ? 1 : 0
        variable stack_floor,1          ; stays 0
        pinned &AE8C,&AE70
        variable stack,509              ; frames of GOSUB, FOR and WHILE, then waiting operands
        variable stack_end,2
        variable stack_top,2
        pinned &B08D,&B071
        variable strings_bottom,2       ; the last free byte
        variable strings_top,2
        variable open_files,1           ; INPUT_OPEN, OUTPUT_OPEN
        variable file_buffer,2          ; the input's, which the output's follows; 0 if there are none
        variable heap_cursor,2          ; the garbage collector's
    if !BASIC_1_1
        pinned &B096,0
        variable memory_top,2
    endif
        variable heap_lowest,2
        area_ends &B09A,&B07C

        area &B09A,&B07C
        variable temporaries_top,2
        variable temporaries,MOST_TEMPORARIES*STRING ; descriptors
        variable temporaries_end,0
        variable walk_end,2             ; where each_operand stops
        area &B0C1,&B09F
        variable acc_type,1
        variable acc,REAL               ; for a string, the address of its descriptor
        area_ends &B0C7,&B0A5           ; the rest is left to programs
