; The high kernel jumpblock, the interrupt and the code that switches ROMs, which must run from RAM.
; It is stored here and copied to &B900: add RESIDENT to a label to get the address it runs at.
;
; As published, the second register set belongs to the firmware. B' holds the gate array's port and
; C' its last configuration (mode and ROM state). The carry of AF' is clear, except for an instant
; in the interrupt handler. DE', HL' and A' are scratch while interrupts are off.
;
; Sources: the firmware guide; tests/firmware/kernel.rs.

INTERRUPT_ENTRY         equ FIRMWARE_1_1 ? &B941 : &B939 ; programs tell the models by PEEK(&39)
RESIDENT_END            equ FIRMWARE_1_1 ? &BAE4 : &BAE9 ; and keep code of their own from here up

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

    if FIRMWARE_1_1
        include "kernel/latch.asm"
    endif
        skip_to INTERRUPT_ENTRY-RESIDENT

; The 300 Hz interrupt. The gate array's request ends when it is taken, so one that comes again at
; once is from an expansion.
; Corrupts: nothing
kl_interrupt:
        di                              ; needless, but the assembler Orgams checks the first three opcodes
        ex af,af'
        jr c,kl_external_interrupt
        scf
        ex af,af'
        ei
        push af
        di
        push bc
        push de
        push hl
        exx
        inc b                           ; Pheelone enables interrupts after an unpacker has counted B' to 0.
        djnz _port_known                ; Any other value is kept: some demos have a use for it
        ld b,GATE_ARRAY
_port_known:
        push bc
        res LOWER_ROM_OFF_BIT,c
        set UPPER_ROM_OFF_BIT,c
        out (c),c
        exx
        ex af,af'
        or a
        ex af,af'
        call kl_tick
kl_leave_interrupt:
        pop bc
        ld a,c
        call kl_set_rom_state+RESIDENT
        pop hl
        pop de
        pop bc
        pop af
        ei
        ret
kl_external_interrupt:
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
        jr kl_leave_interrupt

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
        cp (hl)
        pop hl
        ret

    if !FIRMWARE_1_1
        include "kernel/latch.asm"
    endif
        include "kernel/calls.asm"
        include "kernel/switching.asm"

RESIDENT_SIZE           equ $-resident_image
        assert RESIDENT_CODE+RESIDENT_SIZE <= RESIDENT_END

; Copy the restarts and the resident code to RAM. Also reached at INSTALL_KERNEL.
; Entry:    interrupts off
; Corrupts: AF, BC, DE, HL
kl_install:
        ld hl,resident_image
        ld de,RESIDENT_CODE
        ld bc,RESIDENT_SIZE
        ldir
        ld h,b                          ; from the ROM to the RAM under it
        ld l,b
        ld d,b
        ld e,b
        ld c,FIRST_FREE_BYTE
        ldir
        ld a,OPCODE_RST
        ld (user_restart),a
        ld a,RESET_SIGNATURE
        ld (RESET_SIGNATURE_ADDRESS),a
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
        jp kl_lower_out_and_return+RESIDENT
