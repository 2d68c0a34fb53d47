; Calls whatever the test asks for. The test fills in `request`, `entry` last.

request equ &8100
entry   equ request             ; 0 when the call has returned
regs    equ request+2           ; AF, BC, DE, HL, IX, IY: before the call, and after it

        org &8000
wait:
        ld hl,(entry)
        ld a,h
        or l
        jr z,wait
        ld hl,(entry)           ; again: it may have been written between its two bytes
        ld (go+1),hl
        ld hl,(regs)
        push hl
        pop af
        ld bc,(regs+2)
        ld de,(regs+4)
        ld hl,(regs+6)
        ld ix,(regs+8)
        ld iy,(regs+10)
go:
        call 0
        ld (regs+2),bc
        ld (regs+4),de
        ld (regs+6),hl
        ld (regs+8),ix
        ld (regs+10),iy
        push af
        pop hl
        ld (regs),hl
        ld hl,0
        ld (entry),hl
        jr wait
