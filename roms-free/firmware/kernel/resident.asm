; The high kernel jumpblock and the code that switches ROMs, which must run from RAM. It is stored
; here and copied to &B900: add RESIDENT to a label to get the address it runs at.
;
; As published, the second register set belongs to the firmware. B' holds the gate array's port and
; C' its last configuration (mode and ROM state). The carry of AF' is clear, except for an instant
; in the interrupt handler. DE', HL' and A' are scratch while interrupts are off.

INTERRUPT_ENTRY         equ FIRMWARE_1_1 ? &B941 : &B939 ; programs tell the models by PEEK(&39)
ROM_CLASS               equ &C000       ; an upper ROM's header
ROM_MARK                equ &C001
ROM_NAMES               equ &C004
ROM_ENTRIES             equ &C006

resident_image:
RESIDENT                equ RESIDENT_CODE-resident_image

        jp kl_u_rom_enable+RESIDENT
        jp kl_u_rom_disable+RESIDENT
        jp kl_l_rom_enable+RESIDENT
        jp kl_l_rom_disable+RESIDENT
        jp kl_rom_restore+RESIDENT
        jp kl_rom_select+RESIDENT
        jp kl_curr_selection+RESIDENT
        jp kl_probe_rom+RESIDENT
        jp kl_rom_deselect+RESIDENT
        jp kl_ldir+RESIDENT
        jp kl_lddr+RESIDENT

; KL POLL SYNCHRONOUS, in place at &B921 because BASIC asks before every statement.
; Exit:     carry set if an event is waiting that is more urgent than the one being served
; Corrupts: AF
kl_poll_synchronous:
        ld a,(kl_sync_queue+1)
        or a
        jr nz,kl_poll_priority
        ret

        skip_to &B92A-RESIDENT

; KL SCAN NEEDED: make the next interrupt scan the keyboard.
; Corrupts: HL
kl_scan_needed:
        ld hl,kl_scan_countdown
        ld (hl),1
        ret

; KL CURR SELECTION.
; Exit:     A = the selected upper ROM
; Corrupts: nothing
kl_curr_selection:
        ld a,(kl_selected_rom)
        ret

        skip_to INTERRUPT_ENTRY-RESIDENT

; The 300 Hz interrupt. The gate array's request ends when it is taken, so one that comes again at
; once is from an expansion.
; Corrupts: nothing
kl_interrupt:
        ex af,af'
        jr c,_external
        scf
        ex af,af'
        ei
        push af
        di
        push bc
        push de
        push hl
        exx
        push bc
        res LOWER_ROM_OFF_BIT,c
        set UPPER_ROM_OFF_BIT,c
        out (c),c
        exx
        ex af,af'
        or a
        ex af,af'
        call kl_tick
_leave:
        pop bc
        ld a,c
        call kl_set_rom_state+RESIDENT
        pop hl
        pop de
        pop bc
        pop af
        ei
        ret
_external:
        ex af,af'
        push af
        push bc
        push de
        push hl
        exx
        push bc
        set LOWER_ROM_OFF_BIT,c
        out (c),c
        exx
        call ext_interrupt
        ex af,af'                       ; still within the first interrupt's test
        scf
        ex af,af'
        jr _leave

; The rest of KL POLL SYNCHRONOUS.
; Entry:    the queue is not empty
; Exit:     carry set if its first event is more urgent than the one being served
; Corrupts: AF
kl_poll_priority:
        push hl
        ld hl,(kl_sync_queue)
        inc hl
        inc hl
        inc hl
        ld a,(kl_sync_priority)
        or EVENT_NEAR
        cp (hl)
        pop hl
        ret

; KL LOW PCHL: call the low address in HL. Bit 15 puts the upper ROM out, bit 14 the lower.
; Exit:     as the routine leaves things, with the ROM state put back
; Corrupts: nothing
kl_low_pchl:
        di
        push hl
        exx
        pop de
        jr kl_low_call

; LOW JUMP: the same for the low address that follows the RST.
; Corrupts: nothing
kl_low_jump:
        di
        exx
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ; falls through

; Call the low address in DE.
; Entry:    second BC, DE and HL in use, interrupts off
; Corrupts: nothing
kl_low_call:
        ex af,af'
        push bc
        ld hl,kl_low_return+RESIDENT
        push hl
        ld a,d
        res 7,d
        res 6,d
        push de
        rrca
        rrca
        rrca
        rrca
        ; falls through

; Set the ROM state, and go back to the caller's registers.
; Entry:    A = ROM state; whole second set in use, interrupts off
; Exit:     interrupts on
; Corrupts: nothing
kl_switch_and_return:
        xor c
        and GA_ROM_MASK
        xor c
        ld c,a
        out (c),c
        exx
        ex af,af'
        ei
        ret

; Where a low call returns to. The screen mode may have changed meanwhile, and is kept.
; Entry:    the old ROM state is on the stack
; Corrupts: nothing
kl_low_return:
        di
        ex af,af'
        exx
        pop hl
        ; falls through

; Put a configuration back, but for the mode. B' and C' are rebuilt, which forgives the many programs
; that use them while they have the interrupt to themselves.
; Entry:    L = the configuration; whole second set in use, interrupts off
; Exit:     interrupts on
; Corrupts: nothing
kl_restore_and_return:
        ld b,GATE_ARRAY
        ld a,l
        xor c
        and ~GA_MODE_MASK
        xor c
        ld c,a
        out (c),c
        exx
        ex af,af'
        ei
        ret

; FIRM JUMP: call the address that follows the RST with the lower ROM in.
; Exit:     as the routine leaves things, with the lower ROM out
; Corrupts: nothing
kl_firm_jump:
        di
        exx
        res LOWER_ROM_OFF_BIT,c
        out (c),c
        ld hl,_return+RESIDENT
        ex (sp),hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        exx
        ei
        ret
_return:
        di
        exx
        ; falls through

; Put the lower ROM out, and go back to the caller's registers.
; Entry:    second BC, DE and HL in use, interrupts off
; Exit:     interrupts on
; Corrupts: nothing
kl_lower_out_and_return:
        set LOWER_ROM_OFF_BIT,c
        out (c),c
        exx
        ei
        ret

; USER RESTART with the lower ROM in: note the ROM state, put the ROM out, and do it again.
; Corrupts: nothing
kl_user_restart:
        di
        exx
        ld hl,SAVED_ROM_STATE
        ld (hl),c
        ld l,user_restart
        push hl
        jr kl_lower_out_and_return

; KL SIDE PCHL: call the side address in HL. Its top two bits count ROMs from the foreground ROM.
; Exit:     as the routine leaves things, with the ROMs put back
; Corrupts: nothing
kl_side_pchl:
        di
        push hl
        exx
        pop de
        jr kl_side

; SIDE CALL: the same for the side address that follows the RST.
; Corrupts: nothing
kl_side_call:
        di
        exx
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
kl_side:
        ex af,af'
        ld a,d
        rlca
        rlca
        and %11
        ld hl,kl_foreground_rom
        add a,(hl)
        set 7,d
        set 6,d
        jr kl_far

; KL FAR PCHL: call HL in ROM C. A background ROM gets its workspace in IY.
; Exit:     as the routine leaves things, with IY and the ROMs put back
; Corrupts: nothing
kl_far_pchl:
        di
        push bc
        push hl
        exx
        pop de
        pop hl
        ex af,af'
        ld a,l
        jr kl_far

; KL FAR ICALL: the same for the far address (address, ROM) at HL.
; Corrupts: nothing
kl_far_icall:
        di
        push hl
        exx
        pop de
        jr kl_far_at_de

; FAR CALL: the same for the far address whose address follows the RST.
; Corrupts: nothing
kl_far_call:
        di
        exx
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
kl_far_at_de:
        ex af,af'
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,(hl)
        ; falls through

; Call DE in ROM A.
; Entry:    whole second set in use, interrupts off
; Corrupts: nothing
kl_far:
        push iy
        ld hl,(kl_selected_rom-1)
        ld l,c
        push hl
        ld hl,_return+RESIDENT
        push hl
        push de
        cp FAR_STATE_ONLY
        jr nc,_state
        call kl_latch_rom+RESIDENT
        sub FIRST_BACKGROUND_ROM
        cp BACKGROUND_ROM_LIMIT-FIRST_BACKGROUND_ROM
        jr nc,_upper_only
        add a,a
        add a,low kl_rom_workspaces
        ld l,a
        ld h,high kl_rom_workspaces
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        pop iy
_upper_only:
        ld a,LOWER_ROM_OFF >> 2
_state:
        add a,a
        add a,a
        jp kl_switch_and_return+RESIDENT
_return:
        di
        ex af,af'
        exx
        pop hl
        pop iy
        ld a,h
        call kl_latch_rom+RESIDENT
        jp kl_restore_and_return+RESIDENT

; Select an upper ROM.
; Entry:    A = its number; interrupts off
; Corrupts: nothing
kl_latch_rom:
        ld (kl_selected_rom),a
        push bc
        ld b,ROM_SELECT
        out (c),a
        pop bc
        ret

; KL U ROM ENABLE, KL U ROM DISABLE, KL L ROM ENABLE and KL L ROM DISABLE.
; Exit:     A = the ROM state before
; Corrupts: F
kl_u_rom_enable:
        di
        exx
        ld a,c
        res UPPER_ROM_OFF_BIT,c
kl_configure_and_return:
        out (c),c
        exx
        ei
        ret
kl_u_rom_disable:
        di
        exx
        ld a,c
        set UPPER_ROM_OFF_BIT,c
        jr kl_configure_and_return
kl_l_rom_enable:
        di
        exx
        ld a,c
        res LOWER_ROM_OFF_BIT,c
        jr kl_configure_and_return
kl_l_rom_disable:
        di
        exx
        ld a,c
        set LOWER_ROM_OFF_BIT,c
        jr kl_configure_and_return

; Set the ROM state, leaving interrupts off.
; Entry:    A = ROM state; interrupts off
; Corrupts: AF
kl_set_rom_state:
        exx
        xor c
        and GA_ROM_MASK
        xor c
        ld c,a
        out (c),c
        exx
        ret

; KL ROM SELECT: select an upper ROM and put it in.
; Entry:    C = ROM
; Exit:     C = the ROM before, B = the ROM state before
; Corrupts: AF
kl_rom_select:
        call kl_u_rom_enable+RESIDENT
        ld b,a
        ; falls through

; Select an upper ROM.
; Entry:    C = ROM
; Exit:     C = the ROM before
; Corrupts: A
kl_exchange_rom:
        di
        ld a,(kl_selected_rom)
        push af
        ld a,c
        call kl_latch_rom+RESIDENT
        pop af
        ld c,a
        ei
        ret

; KL PROBE ROM.
; Entry:    C = ROM
; Exit:     A = its class, L = its mark, H = its version
; Corrupts: F, B
kl_probe_rom:
        call kl_rom_select+RESIDENT
        ld a,(ROM_CLASS)
        ld hl,(ROM_MARK)
        ; falls through

; KL ROM DESELECT: undo KL ROM SELECT.
; Entry:    C = ROM, B = ROM state
; Exit:     C = the ROM that was selected
; Corrupts: nothing
kl_rom_deselect:
        push af
        call kl_exchange_rom+RESIDENT
        ld a,b
kl_restore_and_pop:
        call kl_rom_restore+RESIDENT
        pop af
        ret

; KL ROM RESTORE.
; Entry:    A = ROM state
; Corrupts: AF
kl_rom_restore:
        di
        call kl_set_rom_state+RESIDENT
        ei
        ret

; KL LDIR and KL LDDR: the instructions, with both ROMs out.
; Entry:    BC, DE, HL as for the instruction
; Exit:     F, BC, DE, HL as from the instruction
; Corrupts: nothing
kl_ldir:
        call kl_roms_out+RESIDENT
        ldir
        ret
kl_lddr:
        call kl_roms_out+RESIDENT
        lddr
        ret

; Put both ROMs out until the caller returns.
; Corrupts: nothing
kl_roms_out:
        di
        exx
        pop de
        push bc
        ld hl,kl_low_return+RESIDENT
        push hl
        push de
        set UPPER_ROM_OFF_BIT,c
        jp kl_lower_out_and_return+RESIDENT

; RAM LAM: read RAM, whatever the ROM state.
; Entry:    HL = address
; Exit:     A = the byte
; Corrupts: nothing
kl_ram_lam:
        di
        call kl_read_ram+RESIDENT
        ei
        ret

; The same, leaving interrupts off.
; Entry:    HL = address; interrupts off
; Exit:     A = the byte
; Corrupts: nothing
kl_read_ram:
        exx
        ld a,c
        set LOWER_ROM_OFF_BIT,a
        set UPPER_ROM_OFF_BIT,a
        out (c),a
        exx
        ld a,(hl)
        exx
        out (c),c
        exx
        ret

RESIDENT_SIZE           equ $-resident_image
        assert RESIDENT_CODE+RESIDENT_SIZE <= JUMPBLOCK
        assert (high kl_rom_workspaces) = (high (kl_rom_workspaces+2*BACKGROUND_ROM_LIMIT))
