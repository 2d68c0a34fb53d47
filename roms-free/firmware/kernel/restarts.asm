; The low kernel jumpblock. It is copied to the same addresses in RAM, so that it works whether the
; lower ROM is in or out.
; Sources: the firmware guide; tests/firmware/kernel.rs.

SAVED_ROM_STATE         equ &002B       ; where USER RESTART leaves the ROM state

reset_entry:                            ; RST 0
        ld bc,GATE_ARRAY << 8 | GA_AT_RESET
        out (c),c
        jp mc_reset

        skip_to &08
low_jump:                               ; RST 1, then a low address
        jp kl_low_jump+RESIDENT
        jp kl_low_pchl+RESIDENT

; Go to the address in BC. A call of this, or of jump_de or jump_hl, calls that address.
; Corrupts: nothing
jump_bc:
        push bc
        ret

        skip_to &10
        jp kl_side_call+RESIDENT        ; RST 2, then a side address
        jp kl_side_pchl+RESIDENT
jump_de:                                ; to the address in DE
        push de
        ret

        skip_to &18
far_call:                               ; RST 3, then the address of a far address
        jp kl_far_call+RESIDENT
        jp kl_far_pchl+RESIDENT
jump_hl:                                ; to the address in HL
        jp (hl)

        skip_to &20
ram_lam:                                ; RST 4
        jp kl_ram_lam+RESIDENT
far_icall:
        jp kl_far_icall+RESIDENT

        skip_to &28
firm_jump:                              ; RST 5, then an address
        jp kl_firm_jump+RESIDENT

        skip_to &30
user_restart:                           ; RST 6: the copy in RAM is the user's
        jp kl_user_restart

        skip_to &38
        jp kl_interrupt+RESIDENT        ; RST 7

; Serve an expansion's interrupt. The copy in RAM is the user's, and may corrupt AF, BC, DE and HL.
ext_interrupt:
        ret

        shortcut INSTALL_KERNEL,kl_install
