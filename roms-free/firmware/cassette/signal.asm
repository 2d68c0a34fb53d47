; Cassette manager: the motor, and records as a signal on the tape.
;
; A bit is a low half and a high half, twice as long for a one as for a zero. A record is a leader of
; ones, a zero, a sync byte, segments of 256 bytes each followed by its CRC, and a trailer of ones.
; Bytes go highest bit first. Interrupts are off throughout, and ESC is read straight from the matrix.

LEADER_BITS             equ 2048
TRAILER_BYTES           equ 4
CRC_POLYNOMIAL          equ &1021
MOTOR_START_FRAMES      equ 100

; What goes wrong with a record; the messages call these a to d.
ERROR_ESCAPE            equ 0
ERROR_TIMING            equ 1
ERROR_CRC               equ 2
ERROR_DIFFERENT         equ 3
ERROR_TOO_LONG          equ 4

; The microseconds spent outside the delay loop in each half of a bit, in units of 4.
LOW_HALF_OVERHEAD       equ 4
HIGH_HALF_OVERHEAD      equ 20

; CAS SET SPEED.
; Entry:    HL = half a zero bit and A = precompensation, in microseconds
; Corrupts: AF, HL
cas_set_speed:
        srl h
        rr l
        srl h
        rr l
        ld h,l
        srl a
        srl a
        ld l,a
        ld (cas_precompensation),hl
        ret

; CAS STOP MOTOR.
; Exit:     A = the state before; carry clear if ESC is down
; Corrupts: F
cas_stop_motor:
        xor a
        jr cas_restore_motor

; CAS START MOTOR.
; Exit:     A = the state before; carry clear if ESC was pressed
; Corrupts: F
cas_start_motor:
        ld a,TAPE_MOTOR
        ; falls through

; CAS RESTORE MOTOR. A motor that was off is given two seconds to reach its speed.
; Entry:    A = the state to set
; Exit:     A = the state before; carry clear if ESC was pressed
; Corrupts: F
cas_restore_motor:
        push bc
        push hl
        ld b,PPI_C
        di
        in l,(c)
        xor l
        and TAPE_MOTOR
        xor l
        out (c),a
        ei
        push hl
        xor l
        ld b,1
        jr z,_wait
        bit 4,l
        jr nz,_wait
        ld b,MOTOR_START_FRAMES
_frame:
        ld a,INTERRUPTS_PER_TICK
_interrupt:
        halt
        dec a
        jr nz,_interrupt
_wait:
        ld a,ESCAPE_KEY
        call km_test_key
        jr nz,_done
        djnz _frame
        scf
_done:
        pop hl
        ld a,l
        pop hl
        pop bc
        ret
        assert TAPE_MOTOR = 1 << 4

; CAS WRITE, CAS READ and CAS CHECK: write a record, read one, or compare one with memory.
; Entry:    HL = data, DE = length (0 is 65536), A = sync byte
; Exit:     carry set; or carry clear and A = an ERROR_ code
; Corrupts: AF, BC, DE, HL, IX
cas_write:
        ld bc,cas_write_record
        jr cas_transfer
cas_read:
        ld bc,cas_store_byte
        jr cas_start_reading
cas_check:
        ld bc,cas_compare_byte
cas_start_reading:
        push bc
        pop ix
        ld bc,cas_read_record
cas_transfer:
        ld (cas_sync),a
        push bc
        push de
        push hl
        call sound_reset
        pop hl
        pop de
        call cas_start_motor
        pop bc
        push af
        ld a,ERROR_ESCAPE
        jr nc,_over
        push bc
        di
        ld a,PSG_KEYBOARD
        call mc_select_psg
        ld bc,PPI_CONTROL << 8 | PPI_A_INPUT
        out (c),c
        ld bc,PPI_C << 8 | PSG_READ | TAPE_MOTOR | ESCAPE_ROW
        out (c),c
        pop bc
        call _run
        ld bc,PPI_CONTROL << 8 | PPI_A_OUTPUT
        out (c),c
        ld bc,PPI_C << 8 | TAPE_MOTOR
        out (c),c
_over:
        pop bc
        push af
        ld a,b
        call cas_restore_motor
        pop af
        ret
_run:
        ld (cas_stack),sp
        push bc
        ret

; Give up the record if ESC is down.
; Corrupts: AF
cas_check_escape:
        ld a,PPI_A
        in a,(0)
        and 1 << ESCAPE_BIT
        ret nz
        ; falls through

; Give up the record.
; Entry:    A = an ERROR_ code
; Exit:     returns from the whole record, with carry clear
cas_fail:
        ld sp,(cas_stack)
        or a
        ret

; Write a record.
; Entry:    HL = data, DE = length
; Exit:     carry set
; Corrupts: AF, BC, DE, HL
cas_write_record:
        ld a,(cas_half_zero)
        cp HIGH_HALF_OVERHEAD+2
        ld a,ERROR_TIMING
        jr c,cas_fail
        ld b,low (LEADER_BITS/8)
        call cas_write_ones
        or a
        call cas_write_bit
        ld a,(cas_sync)
        call cas_write_byte
_segment:
        ld bc,&FFFF
        ld (cas_crc),bc
        inc b
_byte:
        call kl_read_ram+RESIDENT
        call cas_write_byte
        inc hl
        dec de
        ld a,d
        or e
        jr z,_last
        djnz _byte
        call _crc
        jr _segment
_pad:
        xor a
        call cas_write_byte
_last:
        djnz _pad
        call _crc
        ld b,TRAILER_BYTES
        call cas_write_ones
        scf
        ret
_crc:
        ld bc,(cas_crc)
        ld a,b
        cpl
        call cas_write_byte
        ld a,c
        cpl
        jr cas_write_byte

; Write bytes of ones.
; Entry:    B = how many, 0 for 256
; Corrupts: AF, B
cas_write_ones:
        ld a,&FF
        call cas_write_byte
        djnz cas_write_ones
        ret

; Write a byte.
; Entry:    A = the byte
; Corrupts: AF
cas_write_byte:
        scf
        adc a,a
_bit:
        push af
        call cas_write_bit
        pop af
        add a,a
        jr nz,_bit
        jr cas_check_escape

; Finish the last bit and start the next. The edge between a one and a zero is moved towards the
; zero by the precompensation.
; Entry:    carry = the bit
; Corrupts: AF
cas_write_bit:
        push bc
        push de
        push hl
        sbc a,a
        ld e,a
        call cas_update_crc
        ld hl,cas_level
        ld d,(hl)
        ld (hl),e
        ld hl,(cas_precompensation)
        ld a,d                          ; what the last bit gains and this one loses
        xor e
        and l
        xor e
        sub e
        ld l,a
        ld a,d
        and h
        add a,h
        add a,l
        sub HIGH_HALF_OVERHEAD
        ld bc,PPI_CONTROL << 8 | PPI_TAPE_LOW
        call _edge
        ld a,e
        and h
        add a,h
        sub l
        sub LOW_HALF_OVERHEAD
        inc c
        call _edge
        pop hl
        pop de
        pop bc
        ret
_edge:
        dec a
        jr nz,_edge
        out (c),c
        ret

; Take a bit into the CRC.
; Entry:    A = 0 or &FF
; Corrupts: AF, HL
cas_update_crc:
        ld hl,(cas_crc)
        xor h
        add hl,hl
        rla
        jr nc,_store
        ld a,h
        xor high CRC_POLYNOMIAL
        ld h,a
        ld a,l
        xor low CRC_POLYNOMIAL
        ld l,a
_store:
        ld (cas_crc),hl
        ret

; Read a record, passing each of the bytes wanted to a routine.
; Entry:    HL = data, DE = length, IX = the routine
; Exit:     carry set
; Corrupts: AF, BC, DE, HL
cas_read_record:
        push de
        push hl
        call cas_find_record
        pop hl
        pop de
_segment:
        ld bc,&FFFF
        ld (cas_crc),bc
        inc b
_byte:
        call cas_read_byte
        call _use
        inc hl
        dec de
        ld a,d
        or e
        jr z,_last
        djnz _byte
        call _crc
        jr _segment
_pad:
        call cas_read_byte
_last:
        djnz _pad
_crc:
        ld bc,(cas_crc)
        call cas_read_byte
        xor b
        ld b,a
        call cas_read_byte
        xor c
        and b
        inc a
        scf
        ret z
        ld a,ERROR_CRC
_fail:
        jp cas_fail
_use:
        jp (ix)

cas_store_byte:
        ld (hl),a
        ret

cas_compare_byte:
        ld c,a
        call kl_read_ram+RESIDENT
        cp c
        ret z
        ld a,ERROR_DIFFERENT
        jp cas_fail

; Wait for a leader, learn the speed from it, and read up to the sync byte; pass over records with
; another.
; Corrupts: AF, BC, DE, HL
cas_find_record:
        call cas_check_escape
        ld c,0
        call cas_time_half
        jr z,cas_find_record
        ld h,c                          ; H = a running mean of the halves, B counts 256 steady ones
        ld l,0
        ld b,l
_leader:
        ld c,0
        call cas_time_half
        jr z,cas_find_record
        ld a,h
        srl a
        srl a
        ld e,a
        ld a,c
        sub h
        ld d,a
        jr nc,_deviation
        neg
_deviation:
        inc e
        cp e
        jr nc,_odd
        push hl
        ld e,0
        ld l,e
        ld h,d
        sra h
        rr l
        sra h
        rr l
        sra h
        rr l
        pop de
        add hl,de
        inc b
        jr nz,_leader
        dec b
        jr _leader
_odd:
        inc b
        jr nz,cas_find_record
        dec b
        bit 7,d                         ; one long half is a blemish; a short one starts the zero
        jr z,_leader
        ld a,h
        srl a
        add a,h
        ld (cas_threshold),a
        ld c,0
        call cas_time_half
        jr z,cas_find_record
        call cas_try_byte
        jr nc,cas_find_record
        ld hl,cas_sync
        cp (hl)
        jr nz,cas_find_record
        ret

; Read a byte, or give up the record.
; Exit:     A = the byte
; Corrupts: F
cas_read_byte:
        call cas_check_escape
        call cas_try_byte
        ret c
        ld a,ERROR_TIMING
        jp cas_fail

; Read a byte.
; Exit:     carry set and A = the byte; carry clear if the signal stopped
; Corrupts: F
cas_try_byte:
        push bc
        push hl
        ld b,1
_bit:
        ld c,2                          ; for the time spent between bits
        call cas_time_half
        call nz,cas_time_half
        jr z,_done
        ld a,(cas_threshold)
        cp c
        push af
        sbc a,a
        call cas_update_crc
        pop af
        rl b
        jr nc,_bit
_done:
        ld a,b
        pop hl
        pop bc
        ret

; Wait for the signal to change.
; Entry:    C = a count
; Exit:     C = the count, plus one for each 12 microseconds; zero set and carry clear if it
;           overflowed
; Corrupts: AF
cas_time_half:
        ld a,(cas_level)
        cpl
        ld (cas_level),a
        or a
        jr z,_until_low
_until_high:
        inc c
        ret z
        ld a,PPI_B
        in a,(0)
        rla
        jr nc,_until_high
        ret
_until_low:
        inc c
        jr z,_overflow
        ld a,PPI_B
        in a,(0)
        rla
        jr c,_until_low
        ret
_overflow:
        xor a
        ret
