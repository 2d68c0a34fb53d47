; Follows a game through the book, for as long as its rows are the computer's own.
;
; The book is a tree written out in order, each position before those that follow from it.
; An entry is the number of rows played, the last score (16 x dots + rings), and the guess.

B_DIGITS        equ 2                   ; the guess to play
B_SIZE          equ 5

; Go to the start of a level's tree.
; Entry:    A = pegs
; Corrupts: F, HL
open_book:
        ld hl,book_4
        cp 5
        jr c,set_opening
        ld hl,book_5
        jr z,set_opening
        ld hl,book_6
        ; falls through
set_opening:
        ld (opening),hl
        ret

; Go on to the position after a row, or leave the book.
; Entry:    the row is the code in hand; D = dots, E = rings
; Corrupts: AF, BC, DE, HL
follow_book:
        ld hl,(opening)
        ld a,h
        or l
        ret z
        ld b,(hl)
        inc b                           ; B = the depth and C = the score to find
        ld a,d
        add a,a
        add a,a
        add a,a
        add a,a
        add a,e
        ld c,a
        inc hl
        inc hl
        call is_in_hand
        jr nz,_leave
        dec hl
        dec hl
        ld de,B_SIZE
_entry: add hl,de
        ld a,(hl)
        cp b
        jr c,_leave
        jr nz,_entry
        inc hl
        ld a,(hl)
        dec hl
        cp c
        jr nz,_entry
        jr set_opening
_leave: ld hl,0
        jr set_opening

; Make the book's guess the answer, if the game is still in the book.
; Corrupts: AF, BC, DE, HL
read_book:
        ld hl,(opening)
        ld a,h
        or l
        ret z
        ld de,B_DIGITS
        add hl,de
        jp set_answer
