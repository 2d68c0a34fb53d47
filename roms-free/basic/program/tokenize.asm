; Text to tokens. While it works, HL reads the text, IY writes the tokens and BC counts them.
; Sources: the user manuals; tests/conformance/tokens.tsv.

; What a digit starts.
DIGITS_NUMBER           equ 0
DIGITS_LINE             equ 1
DIGITS_NOTHING          equ 2           ; after a name, digits are stored as characters

; Turn a typed line, without its number, into tokens.
; Entry:    HL = text, ending in a 0
; Exit:     the token area holds it, followed by an end of program; BC = how many tokens
; Corrupts: HL too
tokenize:
        ld iy,(token_area)
        ld bc,0
        ld a,DIGITS_NUMBER
        ld (digits_mean),a
_token:
        ld a,(hl)
        or a
        jr z,_end
        hook tokenizer_hook
        call tokenize_one
        jr _token
_end:
        ld (iy+0),a
        ld (iy+1),a
        ld (iy+2),a
        ret

; Store A, or copy one character.
; Corrupts: nothing, but that copy_char leaves the character in A
copy_char:
        ld a,(hl)
        inc hl
        ; falls through
emit:
        ld (iy+0),a
        inc iy
        inc bc
        push hl
        push af
        ld hl,-(LONGEST_BODY+1)
        add hl,bc
        jp c,line_too_long
        pop af
        pop hl
        ret

; Store A, then DE.
emit_word:
        call emit
        ld a,e
        call emit
        ld a,d
        jr emit

; Store the next keyword, name, number, string or sign.
; Entry:    A = (HL), not 0
tokenize_one:
    if !BASIC_1_1
        call upper_case
        call is_letter
        call c,keyword_hook
        ld a,(hl)
    endif
        call find_keyword
        jp c,emit_keyword
        ld a,(hl)
        call is_letter
        jr c,emit_name
        call is_name_character
        jp c,emit_digits
        cp "&"
        jp z,emit_number
        cp QUOTE
        jr z,copy_string
        cp "|"
        jr z,emit_bar
        cp "#"
        jr z,_number_follows
        cp ":"
        jr z,_colon
        or a
        jp m,copy_plain
        cp " "
    if BASIC_1_1
        jr c,copy_plain
    endif
        call nz,after_punctuation
        jr copy_plain
_colon:
        ld a,T_SEPARATOR
_number_follows:
        inc hl
        call emit
        xor a
        jr set_digits_mean

; Copy a character from outside a string: a control code becomes a blank, and one above 127 is dropped.
; Corrupts: AF
copy_plain:
        ld a,(hl)
        inc hl
        or a
        ret m
        cp " "+1
        jr nc,emit
        ld a,(squeeze_blanks)
        or a
        ret nz
        ld a," "
        jr emit

; After punctuation, digits start a number again, unless line numbers are being listed.
; Corrupts: AF
after_punctuation:
        ld a,(digits_mean)
        and DIGITS_LINE
        ; falls through
set_digits_mean:
        ld (digits_mean),a
        ret

; Copy a string, from its opening quote.
; Corrupts: AF
copy_string:
        call copy_char
_next:
        ld a,(hl)
        or a
        ret z
        call copy_char
        cp QUOTE
        jr nz,_next
        ret

; Store a bar command: the bar, a 0 and the name in capitals.
emit_bar:
        call copy_char
        xor a
        call emit
_letter:
        ld a,(hl)
        call is_name_character
        jr nc,_end
        call upper_case
        call emit
        inc hl
        jr _letter
_end:
        set 7,(iy-1)
        xor a
        jr set_digits_mean

; Store a name: its token, an offset of 0 and its letters. A suffix goes into the token.
emit_name:
        push iy
        ld a,T_PLAIN_NAME
        ld de,0
        call emit_word
_letter:
        call copy_char
        ld a,(hl)
        call is_name_character
        jr c,_letter
        pop de
        push hl
        ld hl,name_suffixes
        push bc
        ld bc,3
        cpir
        ld a,T_REAL_NAME
        jr nz,_plain
        sub c
        ld (de),a
        xor a
_plain:
        pop bc
        pop hl
        jr nz,_end
        inc hl
_end:
        set 7,(iy-1)
        ld a,DIGITS_NOTHING
        jr set_digits_mean

; In the order of their tokens.
name_suffixes:
        db "%$!"

; Store what starts with a digit or a point, as digits_mean says.
emit_digits:
        ld a,(digits_mean)
        dec a
        jp m,emit_number
        jp nz,copy_char
    if BASIC_1_1
        ld a,(hl)
        cp "."
        jp z,line_too_long              ; as on the genuine machine
    endif
        push hl
        push bc
        call parse_line_number
        pop bc
        jr nc,copy_number_text
        pop af
        ld a,T_LINE_NUMBER
        jp emit_word

; A number that cannot be stored stays as text.
; Entry:    HL = its end; on the machine stack, its start
copy_number_text:
        ex de,hl
        pop hl
_next:
        call copy_char
        call compare_hl_de
        jr c,_next
        ret

; Store a number in the shortest form of its kind.
emit_number:
        push hl
        push iy
        push bc
        call parse_unsigned
        pop bc
        pop iy
        jr c,_store
        ld a,E_OVERFLOW
        call nz,warn
        jr copy_number_text
_store:
        pop de
        ld de,(acc)
        cp T_WORD
        jr z,_decimal
        cp T_REAL
        jp nz,emit_word
        call emit_word
        ld de,(acc+3)
        ld a,(acc+2)
        jp emit_word
_decimal:
        inc d
        dec d
        jp nz,emit_word
        ld a,e
        add a,T_ZERO
        jr c,_byte
        cp T_ZERO+10
        jp c,emit
_byte:
        ld a,T_BYTE
        call emit
        ld a,e
        jp emit

; Store a keyword, and the raw text that follows some.
; Entry:    A = a keyword's token or a function's code, HL after its spelling
emit_keyword:
        ld e,a
        cp T_ELSE                       ; what goes before it: a separator, T_FUNCTION or nothing
        jr z,_separator
        cp T_APOSTROPHE
        jr z,_separator
        rla
        ld a,T_FUNCTION
        jr c,_token
        jr _prefix
_separator:
        ld a,T_SEPARATOR
_prefix:
        call emit
_token:
        ld a,e
        call emit
        cp T_GREATER                    ; an operator is like punctuation
        jr c,_word
        cp T_AND
        jp c,after_punctuation
_word:
        push hl
        push bc
        ld hl,line_keywords             ; do line numbers follow?
        ld bc,LINE_KEYWORDS
        cpir
        pop bc
        pop hl
        ld a,DIGITS_LINE
        jr z,_digits
        xor a
_digits:
        ld (digits_mean),a
        ld a,e
        cp T_REM                        ; does text follow, to the end of the line or the statement?
        jr z,_remark
        cp T_APOSTROPHE
        jr z,_remark
        call takes_raw_text
        ret nz
_raw:
        ld a,(hl)
        or a
        ret z
        cp ":"
        ret z
        cp QUOTE
        jr z,_string
    if BASIC_1_1
        cp " "
        jr z,_as_it_is
        call copy_plain
        jr _raw
_as_it_is:
    endif
        call copy_char
        jr _raw
_string:
        call copy_string
        jr _raw
_remark:
        ld a,(hl)
        or a
        ret z
        call copy_char
        jr _remark

; Is a keyword DATA, DEFINT, DEFREAL or DEFSTR?
; Exit:     zero set if the token in A is followed by text up to the end of its statement
; Corrupts: AF
takes_raw_text:
        sub T_DATA
        ret z
        sub T_DEFINT-T_DATA
        ret z
        dec a
        ret z
        dec a
        ret

line_keywords:
        db T_AUTO,T_DELETE,T_EDIT,T_ELSE,T_ERL,T_GOSUB,T_GOTO,T_LIST,T_RENUM,T_RESTORE,T_RESUME,T_RUN
        db T_THEN
LINE_KEYWORDS           equ $-line_keywords

; Only the longest spelling counts, and not if a name runs on from it: in "ON BREAKS", "ON" is a name.
; Entry:    A = (HL)
; Exit:     carry set, A = the token and HL after the spelling; or carry clear and HL kept
; Corrupts: DE
find_keyword:
        push hl
        ld de,keywords_signs            ; the group: signs, or an initial
        cp "'"
        jr c,_none
        call is_letter
        jr nc,_row
        and LETTER_NUMBER
        dec a
        call keyword_group
        inc hl
_row:
        ld a,(de)
        inc a
        jr z,_none
        push hl
_match:
        call row_byte                   ; compare a row; a blank in it stands for any number of them
        jr nc,_found
        inc de
        cp " "
        jr z,_blanks
        cp "_"
        jr z,_blanks
        push bc
        ld b,a
        ld a,(hl)
        inc hl
        call upper_case
        cp b
        pop bc
        jr z,_match
        call row_token
        pop hl
        jr _row
_blanks:
        call skip_blanks
        jr _match
_found:
        pop af
        call row_token
        ld e,a
        cp T_FN                         ; a name may not run on, but from FN
        jr z,_keyword
        dec hl
        ld a,(hl)
        inc hl
        call is_name_character
        ld a,(hl)
        call c,is_name_character
        jr c,_none
_keyword:
        pop af
        ld a,e
        scf
        ret
_none:
        pop hl
        or a
        ret
