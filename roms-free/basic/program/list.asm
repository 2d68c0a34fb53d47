; Tokens to text, and LIST. While a line is spelled out, HL reads its tokens, BC writes to the line
; buffer, and `list_open` says whether a word would run on from what came last.
; Sources: the user manuals; tests/conformance/tokens.tsv.

list_open               equ digits_mean

do_list:
        call get_range
        call accept_comma
        call with_any_stream
        call expect_end
        call leave_program
        call list_range
        jp ready

; Print the lines of the range on the current stream. Programs hide a line by poking its number to 0.
; Corrupts: HL too
list_range:
        ld de,(range_first)
        ld a,d
        or e
        jr nz,_first
        inc de
_first:
        call find_line
_line:
        call poll_break
        ld e,(hl)                       ; the line's length leads to the next
        inc hl
        ld a,(hl)
        ld d,a
        or e
        ret z
        dec hl
        push hl
        add hl,de
        ex (sp),hl
        push hl
        inc hl
        inc hl
        call word_at_hl                 ; its number: past the range?
        ld de,(range_last)
        ex de,hl
        call compare_hl_de
        pop hl
        jr c,_done
        call list_to_buffer             ; print it, showing control codes as symbols
        ld hl,line_buffer
_character:
        ld a,(hl)
        or a
        jr z,_end
        inc hl
        cp " "
        call c,quote_control_code
        call print_char
        jr _character
_end:
        call new_line
        pop hl
        jr _line
_done:
        pop hl
        ret

; On the screen, have the control code in A shown as its symbol.
; Corrupts: F, B
quote_control_code:
        ld b,a
        ld a,(stream)
        cp PRINTER_STREAM
        ld a,QUOTE_NEXT
        call c,TXT_OUTPUT
        ld a,b
        ret

; Start the line buffer with the number in DE and a blank.
; Exit:     BC = its end
start_listed_line:
        ld bc,line_buffer
        call list_unsigned
        ld a," "
        ; falls through

; Add A to the text, unless that is full. A word can follow it with no blank.
; Corrupts: AF
list_char:
        ld (bc),a
        ld a,c
        cp low (line_buffer+LONGEST_TEXT)
        jr z,_full
        inc bc
_full:
        xor a
        ld (bc),a
        ld (list_open),a
        ret

; Spell out the line at HL in the line buffer.
; Corrupts: HL too
list_to_buffer:
        inc hl
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        call start_listed_line
_token:
        ld a,(hl)
        or a
        ret z
        call list_token
        jr _token

; Put a blank before a word, if it would otherwise run on.
; Corrupts: AF
list_gap:
        ld a,(list_open)
        or a
        ld a," "
        jr nz,list_char
        ret

; Spell out the token at HL, and move past it.
; Entry:    A = (HL), not 0
list_token:
        hook list_hook
        ld a,(hl)
        or a
        jp m,list_keyword
        cp T_SEPARATOR                  ; by the kind of token
        jr z,_separator
        call is_name_token
        jr c,list_name
        cp T_ZERO
        jr c,_copy
        cp " "
        jr c,list_number
        cp QUOTE
        jr z,list_string
        cp "|"
        jr z,_bar
    if BASIC_1_1
        call is_name_character
    else
        call is_digit
    endif
        jr c,_gap
        cp "!"                          ; a character that would run on from a word gets a blank first
        scf
        jr z,_gap
        sub "$"
        cp "%"+1-"$"
_gap:
        call c,list_gap
_copy:
        ld a,(hl)
        inc hl
        jr list_char
_separator:
        inc hl
        ld a,(hl)
        cp T_ELSE                       ; these two are stored with a separator that is not shown
        ret z
        cp T_APOSTROPHE
        ret z
        ld a,":"
        jr list_char
_bar:
        call list_char
        inc hl
        ld a,(hl)
        inc hl
        rla
        jr nc,list_letters
        ; falls through

; Note that a word has ended.
; Corrupts: AF
list_word_ended:
        ld a,1
        ld (list_open),a
        ret

; Copy a name.
; Corrupts: AF
list_letters:
        ld a,(hl)
        and LAST-1
        call list_char
        bit 7,(hl)
        inc hl
        jr z,list_letters
        jr list_word_ended

; Spell out a name, with the suffix that its token stands for.
list_name:
        call list_gap
        ld e,(hl)
        inc hl
        inc hl
        inc hl
        call list_letters
        ld a,e
        cp T_REAL_NAME+1
        ret nc
        push hl
        ld hl,name_suffixes-T_INTEGER_NAME
        call add_a_to_hl
        ld a,(hl)
        pop hl
        jp list_char

; A string, DATA or a remark: as it is, as far as skip_token goes.
list_string:
        ld d,h
        ld e,l
        call skip_token
        ; falls through

; Copy the text from DE up to HL.
list_text:
        call compare_hl_de
        ret z
        ld a,(de)
        inc de
        call list_char
        jr list_text

; Spell out a constant or a line number.
list_number:
        call list_gap
        push hl
        push bc
        ld a,(hl)
        call constant
        pop bc
        pop hl
        call skip_token
        ld de,4 << 8 | 1                ; bits in a digit, and the fewest digits
        cp T_HEX
        jr z,_based
        ld d,e
        cp T_BINARY
        jr nz,list_acc
_based:
        ld a,"&"
        call list_char
        ld a,d
        dec a
        ld a,"X"
        call z,list_char
        push hl
        push bc
        ld hl,(acc)
        call format_bits
        jr list_formatted

; Add the number in DE, or that in the accumulator.
list_unsigned:
        push bc
        call return_unsigned
        pop bc
        ; falls through
list_acc:
        push hl
        push bc
        call format_in_full
        ; falls through
list_formatted:
        pop bc
        ex de,hl
        ld hl,number_text_end
        call list_text
        pop hl
        jp list_word_ended

; Spell out a keyword, and any text that belongs to it. A token that has none is an error, which is a
; way to protect a listing.
list_keyword:
        push hl
        inc hl
        inc a                           ; a function's code follows T_FUNCTION
        ld a,(hl)
        jr z,_code
        dec hl
        ld a,(hl)
_code:
        inc hl
        ex (sp),hl
        push hl
        push bc
        call find_spelling
        ld a,c
        pop bc
    if !BASIC_1_1
        call nc,spelling_hook
    endif
        jp nc,syntax_error
        or a
        jr z,_letter
        push af
        call list_gap                   ; the initial, unless it is a sign; then the rest
        pop af
_character:
        cp "_"
        call nz,list_char
_letter:
        call row_byte
        inc de
        jr c,_character
        cp T_FN                         ; a name runs on from FN, but from no other word
        jr z,_rest
        dec de
        dec de
        ld a,(de)
        call is_name_character
        call c,list_word_ended
_rest:
        pop hl
        pop de
        call skip_token                 ; the text of a remark or of DATA
        jp list_text

; Look a keyword up by its token.
; Entry:    A = a token or a function's code
; Exit:     carry set, C = its initial or 0, and DE = the rest of its spelling, if it has one
; Corrupts: AF, B, HL
find_spelling:
        ld b,a
        ld c,"A"
_group:
        ld a,c
        sub "A"
        call keyword_group
        call _search
        ret c
        inc c
        ld a,c
        cp "Z"+1
        jr nz,_group
        ld c,0
        ld de,keywords_signs
_search:
        ld a,(de)
        xor GROUP_END
        ret z
        ld h,d
        ld l,e
        call row_token
        cp b
        jr nz,_search
        ex de,hl
        scf
        ret
