; Sound manager: the channels' queues, holds and rendezvous, and the envelope tables.
; The player runs in the interrupt path, so everything here that it shares is done with interrupts off.
; Sources: the firmware guide; tests/firmware/sound.rs; tests/conformance/sound.

; The first byte that SOUND QUEUE is given. What SOUND CHECK returns has the same rendezvous and hold bits.
ALL_CHANNELS            equ %00000111
RENDEZVOUS_MASK         equ %00111000
SOUND_HOLD_BIT          equ 6
SOUND_FLUSH             equ &80
SOUND_IS_PLAYING        equ &80         ; in a status

QUEUE_LENGTH            equ 4

; A queued note.
NOTE_WAITS              equ 0           ; the channels of its rendezvous, and NOTE_HELD_BIT
NOTE_ENVELOPES          equ 1           ; volume envelope in the high half, tone envelope in the low
NOTE_PERIOD             equ 2
NOTE_NOISE              equ 4
NOTE_VOLUME             equ 5
NOTE_DURATION           equ 6
NOTE_SIZE               equ 8
NOTE_HELD_BIT           equ 3

; An envelope being played.
PLAYER_PAUSE            equ 0           ; ticks until the next step
PLAYER_STEPS            equ 1           ; still to take in this section
PLAYER_SECTIONS         equ 2           ; still to start
PLAYER_SECTION          equ 3           ; address of this one
PLAYER_SIZE             equ 5

; A channel, which IX points to. Its queue, and the period and the volume that it plays, are where
; they are on the genuine machines: programs draw meters from them.
next_variable           defl 0
        variable CHANNEL_NUMBER,1
        variable CHANNEL_BIT,1          ; 1, 2 or 4
        variable CHANNEL_RENDEZVOUS,1   ; the same in RENDEZVOUS_MASK
        variables_at &04
        variable CHANNEL_ENVELOPES,1    ; as NOTE_ENVELOPES
        variables_at &08
        variable CHANNEL_DURATION,2
        variable CHANNEL_VOLUME_PLAYER,PLAYER_SIZE
        variable CHANNEL_VOLUME,1
        variable CHANNEL_TONE_PLAYER,PLAYER_SIZE
        variables_at &16
        variable CHANNEL_PERIOD,2
        variables_at &19
        variable CHANNEL_FIRST,1        ; counts the notes started
        variable CHANNEL_QUEUED,1
        variable CHANNEL_NEXT,1         ; counts the notes queued
        variable CHANNEL_ROOM,1
        variable CHANNEL_EVENT,2        ; to kick when the queue has room; high byte 0 if none
        variable CHANNEL_QUEUE,QUEUE_LENGTH*NOTE_SIZE ; a ring
        assert next_variable <= CHANNEL_SIZE

; SOUND RESET: silence the chip and empty the queues. Envelopes are kept.
; Corrupts: AF, BC, DE, HL
sound_reset:
        di
        ld hl,sound_held
        ld b,sound_volume_envelopes-sound_held
        xor a
_clear:
        ld (hl),a
        inc hl
        djnz _clear
        ld hl,sound_channels
        ld c,1
_channel:
        ld (hl),b
        inc hl
        ld (hl),c
        inc hl
        ld a,c
        add a,a
        add a,a
        add a,a
        ld (hl),a
        ld de,CHANNEL_ROOM-CHANNEL_RENDEZVOUS
        add hl,de
        ld (hl),QUEUE_LENGTH
        ld e,CHANNEL_SIZE-CHANNEL_ROOM
        add hl,de
        inc b
        sla c
        bit 3,c
        jr z,_channel
        ld a,MIXER_ALL_OFF
        call sound_set_mixer
        call sound_mute
        ei
        ret

; SOUND HOLD: stop all sound until SOUND CONTINUE, SOUND QUEUE or SOUND RELEASE.
; Exit:     carry set if any was playing
; Corrupts: AF, BC, HL
sound_hold:
        di
        ld hl,sound_playing
        ld a,(hl)
        or a
        jr z,_done
        ld (hl),0
        ld (sound_held),a
        call sound_mute
        scf
_done:
        ei
        ret

; Set the three volumes to 0.
; Entry:    interrupts off
; Corrupts: AF, BC
sound_mute:
        ld a,PSG_VOLUME+2
_next:
        push af
        ld c,0
        call mc_write_psg
        pop af
        dec a
        cp PSG_VOLUME
        jr nc,_next
        ret

; SOUND CONTINUE.
; Corrupts: AF, BC, DE, IX
sound_continue:
        di
        call sound_resume
        ei
        ret

; Undo SOUND HOLD.
; Entry:    interrupts off
; Corrupts: AF, BC, DE, IX
sound_resume:
        ld a,(sound_held)
        or a
        ret z
        ld (sound_playing),a
        ld de,sound_write_volume
        call sound_for_each
        xor a
        ld (sound_held),a
        ret

; Call a routine for each of some channels.
; Entry:    A = their bits, DE = the routine, which gets IX = the channel and may corrupt all but IX
; Corrupts: AF, BC, IX
sound_for_each:
        ld ix,sound_channels
        and ALL_CHANNELS
_channel:
        srl a
        push af
        push de
        push hl
        call c,jump_de
        pop hl
        pop de
        pop af
        ret z
        ld bc,CHANNEL_SIZE
        add ix,bc
        jr _channel

; SOUND QUEUE.
; Entry:    HL = channels and flags, volume envelope, tone envelope, period (2), noise, volume,
;           duration (2)
; Exit:     carry set; or carry clear, and HL kept, if a queue is full
; Corrupts: AF, BC, DE, IX
sound_queue:
        di
        call sound_resume
        ld a,(hl)
        or a
        ld de,sound_flush
        call m,sound_for_each
        ld a,(hl)
        ld ix,sound_channels
        ld de,CHANNEL_SIZE
        ld b,3
_room:
        rrca
        jr nc,_next
        bit 2,(ix+CHANNEL_QUEUED)
        jr nz,_full
_next:
        add ix,de
        djnz _room
        ld a,(hl)
        ld de,sound_add_note
        jr sound_change_queues
_full:
        or a
        ei
        ret
        assert QUEUE_LENGTH = 1 << 2

; SOUND RELEASE: let the held note at the head of some queues play.
; Entry:    A = channels
; Corrupts: AF, BC, DE, IX
sound_release:
        di
        push af
        call sound_resume
        pop af
        ld de,sound_release_note
        ; falls through

; Do something to some channels' queues.
; Entry:    A and DE as for sound_for_each; interrupts off
; Exit:     carry set, interrupts on
; Corrupts: AF, BC, DE, IX
sound_change_queues:
        call sound_for_each
        scf
        ei
        ret

; Release the first note of the channel at IX, if the one before it has ended.
sound_release_note:
        ld a,(sound_playing)
        and (ix+CHANNEL_BIT)
        ret nz
        call sound_first_note
        res NOTE_HELD_BIT,(hl)
        jp sound_try_start

; Empty a channel's queue and stop its note.
; Entry:    IX = channel
; Corrupts: AF, BC, E, HL
sound_flush:
        ld a,CHANNEL_QUEUE
        call sound_field
        ld b,QUEUE_LENGTH*NOTE_SIZE
        xor a
_clear:
        ld (hl),a
        inc hl
        djnz _clear
        ld (ix+CHANNEL_FIRST),a
        ld (ix+CHANNEL_QUEUED),a
        ld (ix+CHANNEL_NEXT),a
        ld (ix+CHANNEL_ROOM),QUEUE_LENGTH
        jp sound_stop

; Add a note to a queue that has room, disarm the channel's event, and start the note if it can.
; Entry:    IX = channel, HL = the note as given to SOUND QUEUE
; Corrupts: AF, BC, DE, HL
sound_add_note:
        ex de,hl
        ld (ix+CHANNEL_EVENT+1),0
        ld a,(ix+CHANNEL_NEXT)          ; DE = its place in the queue
        inc (ix+CHANNEL_NEXT)
        inc (ix+CHANNEL_QUEUED)
        dec (ix+CHANNEL_ROOM)
        call sound_queued_note
        ex de,hl
        ld a,(hl)                       ; channels named together start together
        and ALL_CHANNELS
        ld c,a
        ld a,(hl)
        rrca
        rrca
        rrca
        or c
        ld c,a
        ld a,(ix+CHANNEL_BIT)
        cpl
        and c
        and ALL_CHANNELS | 1 << NOTE_HELD_BIT
        ld (de),a
        inc de
        inc hl
        ld a,(hl)                       ; the two envelopes share a byte
        inc hl
        add a,a
        add a,a
        add a,a
        add a,a
        xor (hl)
        and &F0
        xor (hl)
        ld (de),a
        inc de
        inc hl
        ld bc,NOTE_SIZE-NOTE_PERIOD
        ldir
        ld a,(ix+CHANNEL_QUEUED)
        dec a
        ret nz
        jp sound_try_start

; Find the first note of a channel's queue.
; Entry:    IX = channel
; Exit:     HL = the note
; Corrupts: AF
sound_first_note:
        ld a,(ix+CHANNEL_FIRST)
        ; falls through

; The same for note A, counted round the ring.
sound_queued_note:
        and QUEUE_LENGTH-1
        add a,a
        add a,a
        add a,a
        add a,CHANNEL_QUEUE
        ; falls through

; The address of one of a channel's fields.
; Entry:    IX = channel, A = offset
; Exit:     HL
; Corrupts: AF
sound_field:
        push ix
        pop hl
        jp add_a_to_hl

; Find the first of some channels.
; Entry:    A = their bits
; Exit:     carry set and HL = the channel, if there is one
; Corrupts: AF, DE
sound_find_channel:
        and ALL_CHANNELS
        ret z
        ld hl,sound_channels-CHANNEL_SIZE
        ld de,CHANNEL_SIZE
_next:
        add hl,de
        rrca
        jr nc,_next
        ret

; SOUND CHECK: a channel's status. Its event is disarmed.
; Entry:    A = the channel's bit
; Exit:     A = free places, and either SOUND_IS_PLAYING or what the first note waits for
; Corrupts: F, DE, HL
sound_check:
        push bc
        call _status
        pop bc
        ret
_status:
        call sound_find_channel
        ret nc
        push hl
        ex (sp),ix
        di
        ld (ix+CHANNEL_EVENT+1),0
        ld a,(sound_held)
        ld hl,sound_playing
        or (hl)
        and (ix+CHANNEL_BIT)
        ld b,SOUND_IS_PLAYING
        jr nz,_places
        ld b,a
        cp (ix+CHANNEL_QUEUED)
        jr z,_places
        call sound_first_note
        ld a,(hl)
        add a,a
        add a,a
        add a,a
        ld b,a
        bit SOUND_HOLD_BIT,b            ; a hold hides a rendezvous
        jr z,_places
        ld b,1 << SOUND_HOLD_BIT
_places:
        ld a,QUEUE_LENGTH
        sub (ix+CHANNEL_QUEUED)
        or b
        ei
        pop ix
        ret

; SOUND ARM EVENT: kick an event once, when a queue has room.
; Entry:    A = the channel's bit, HL = event block
; Corrupts: AF, BC, DE, HL
sound_arm_event:
        ld b,h
        ld c,l
        call sound_find_channel
        ret nc
        ld de,CHANNEL_ROOM
        add hl,de
        di
        ld a,(hl)
        assert CHANNEL_EVENT = CHANNEL_ROOM+1
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        or a
        jr z,_armed
        ld (hl),0
        ld h,b
        ld l,c
        call kl_kick
_armed:
        ei
        ret

; SOUND AMPL ENVELOPE and SOUND TONE ENVELOPE.
; Entry:    A = envelope, 1 to 15; HL = its 16 bytes
; Exit:     carry set and HL past them, if the number is good
; Corrupts: AF, BC, DE
sound_ampl_envelope:
        ex de,hl
        call sound_a_address
        jr sound_store_envelope
sound_tone_envelope:
        ex de,hl
        call sound_t_address
        ; falls through
sound_store_envelope:
        ex de,hl
        ret nc
        ldir
        ret

; SOUND A ADDRESS and SOUND T ADDRESS.
; Entry:    A = envelope, 1 to 15
; Exit:     carry set, HL = its bytes and BC = how many, if the number is good
; Corrupts: AF, HL
sound_a_address:
        ld hl,sound_volume_envelopes
        jr sound_envelope_address
sound_t_address:
        ld hl,sound_tone_envelopes
        ; falls through
sound_envelope_address:
        dec a
        cp ENVELOPE_COUNT
        ret nc
        add a,a
        add a,a
        add a,a
        add a,a
        call add_a_to_hl
        ld bc,ENVELOPE_SIZE
        scf
        ret
