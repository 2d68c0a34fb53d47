; Cassette manager: writing a record as a signal. See records.asm.
; Sources: the firmware guide; tests/firmware/drives.rs.

LEADER_BITS             equ 2048
TRAILER_BYTES           equ 4

; The microseconds spent outside the delay loop in each half of a bit, in units of 4.
LOW_HALF_OVERHEAD       equ 4
HIGH_HALF_OVERHEAD      equ 20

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
        ld bc,CRC_START
        ld (cas_crc),bc
        inc b                           ; 0, for a segment of 256 bytes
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
