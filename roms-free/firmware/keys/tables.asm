; Key manager: the translation and repeat tables, as the user manual gives them.

; KM SET TRANSLATE, KM SET SHIFT and KM SET CONTROL.
; Entry:    A = key, B = its code
; Corrupts: AF, HL
km_set_translate:
        ld hl,(km_normal_pointer)
        jr km_set_entry
km_set_shift:
        ld hl,(km_shift_pointer)
        jr km_set_entry
km_set_control:
        ld hl,(km_control_pointer)
        ; falls through
km_set_entry:
        cp KEY_COUNT
        ret nc
        call add_a_to_hl
        ld (hl),b
        ret

; KM GET TRANSLATE, KM GET SHIFT and KM GET CONTROL.
; Entry:    A = key
; Exit:     A = its code
; Corrupts: F, HL
km_get_translate:
        ld hl,(km_normal_pointer)
        jr km_get_entry
km_get_shift:
        ld hl,(km_shift_pointer)
        jr km_get_entry
km_get_control:
        ld hl,(km_control_pointer)
        ; falls through

; The same from the table at HL.
km_get_entry:
        call add_a_to_hl
        ld a,(hl)
        ret

; KM SET REPEAT.
; Entry:    A = key, B = &FF if it may repeat, 0 if not
; Corrupts: AF, C, HL
km_set_repeat:
        cp KEY_COUNT
        ret nc
        ld hl,(km_repeat_pointer)
        call km_locate_bit
        ld c,a
        ld a,b
        xor (hl)
        and c
        xor (hl)
        ld (hl),a
        ret

; KM GET REPEAT.
; Entry:    A = key
; Exit:     zero clear if it may repeat, carry clear
; Corrupts: AF, HL
km_get_repeat:
        ld hl,(km_repeat_pointer)
        jp km_test_bit

; KM SET DELAY.
; Entry:    H = scans before the first repeat, L = scans between repeats
; Corrupts: nothing
km_set_delay:
        ld (km_repeat_speed),hl
        ret

; KM GET DELAY.
; Exit:     H and L as for KM SET DELAY
; Corrupts: nothing
km_get_delay:
        ld hl,(km_repeat_speed)
        ret

km_default_pointers:
        dw km_normal_table,km_shift_table,km_control_table,km_repeat_table

; One row of the matrix to a line. &80 to &8C are the keypad's expansion tokens, &E0 is COPY, &F0 to
; &FB are the cursor keys and &FC is ESC.
km_default_tables:
        db &F0,&F3,&F1,&89,&86,&83,&8B,&8A
        db &F2,&E0,&87,&88,&85,&81,&82,&80
        db &10,"[",CR,"]",&84,&FF,'\',&FF
        db "^-@p;:/."
        db "09oilkm,"
        db "87uyhjn "
        db "65rtgfbv"
        db "43ewsdcx"
        db "12",&FC,"q",&09,"a",KEY_CAPS_LOCK,"z"
        db &0B,&0A,&08,&09,"XZ",&FF,&7F

; With SHIFT.
        db &F4,&F7,&F5,&89,&86,&83,&8B,&8A
        db &F6,&E0,&87,&88,&85,&81,&82,&80
        db &10,"{",CR,"}",&84,&FF,"`",&FF
        db &A3,"=|P+*?>"
        db "_)OILKM<"
        db "('UYHJN "
        db "&%RTGFBV"
        db "$#EWSDCX"
        db '!"',&FC,"Q",&09,"A",KEY_CAPS_LOCK,"Z"
        db &0B,&0A,&08,&09,"XZ",&FF,&7F

; With CONTROL.
        db &F8,&FB,&F9,&89,&86,&83,&8C,&8A
        db &FA,&E0,&87,&88,&85,&81,&82,&80
        db &10,&1B,CR,&1D,&84,&FF,&1C,&FF
        db &1E,&FF,&00,&10,&FF,&FF,&FF,&FF
        db &1F,&FF,&0F,&09,&0C,&0B,&0D,&FF
        db &FF,&FF,&15,&19,&08,&0A,&0E,&FF
        db &FF,&FF,&12,&14,&07,&06,&02,&16
        db &FF,&FF,&05,&17,&13,&04,&03,&18
        db &FF,"~",&FC,&11,&E1,&01,KEY_SHIFT_LOCK,&1A
        db &FF,&FF,&FF,&FF,&FF,&FF,&FF,&7F

; Which keys repeat, a byte to a row.
        db %00000111,%00000011,%01001011,&FF,&FF,&FF,&FF,&FF,%10101011,%10001111
