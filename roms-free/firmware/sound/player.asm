; Sound manager: starting notes, and stepping their envelopes 100 times a second.
; Everything here runs with interrupts off and IX = a channel, and may corrupt AF, BC, DE and HL.
; Sources: the firmware guide; tests/firmware/sound.rs; tests/conformance/sound.

INTERRUPTS_PER_SOUND_TICK equ 3
SECTION_COUNT_MASK      equ (1 << ENVELOPE_REPEATS_BIT)-1
VOLUME_MASK             equ &0F
HARDWARE_VOLUME         equ &10
PERIOD_HIGH_MASK        equ &0F
MIXER_ALL_OFF           equ %00111111
PLAIN_TICKS             equ 200
LONGEST_PAUSE           equ 0           ; 256 ticks

; What a note without a volume envelope follows: two seconds at a steady volume.
sound_plain_envelope:
        db 1, 1,0,PLAIN_TICKS

; Called on every interrupt while a channel plays. Keeps IX.
sound_interrupt:
        ld hl,sound_countdown
        dec (hl)
        ret p
        ld (hl),INTERRUPTS_PER_SOUND_TICK-1
        push ix
        push af
        ld de,sound_tick
        call sound_for_each
        pop bc
        ld a,(sound_playing)
        xor b                           ; the channels that have just stopped
        ld de,sound_try_start
        call nz,sound_for_each
        pop ix
        ret

; Start the channel's first note, with those it has a rendezvous with, if they all wait for it.
sound_try_start:
        push ix
        call sound_party
        or a
        jr z,_done
        ld l,a
        ld c,(ix+CHANNEL_BIT)
        ld ix,sound_channels
        ld de,CHANNEL_SIZE
        ld h,a
_partner:
        srl h
        jr nc,_next
        call sound_party
        and c
        jr z,_done
_next:
        add ix,de
        inc h
        dec h
        jr nz,_partner
        ld a,l
        ld de,sound_start_note
        call sound_for_each
_done:
        pop ix
        ret

; A = the channels that this one's first note is to start with, itself included; 0 if it is not ready.
; Keeps BC, DE and HL.
sound_party:
        ld a,(ix+CHANNEL_QUEUED)
        or a
        ret z
        ld a,(sound_playing)
        and (ix+CHANNEL_BIT)
        ld a,0
        ret nz
        push hl
        call sound_first_note
        ld a,(hl)
        pop hl
        or (ix+CHANNEL_BIT)
        bit NOTE_HELD_BIT,a
        ret z
        xor a
        ret

; Take the first note off the queue and start it.
sound_start_note:
        call sound_first_note           ; copy what changes while it plays
        inc hl
        ld a,(hl)
        ld (ix+CHANNEL_ENVELOPES),a
        inc hl
        ld a,(hl)
        ld (ix+CHANNEL_PERIOD),a
        inc hl
        ld a,(hl)
        ld (ix+CHANNEL_PERIOD+1),a
        inc hl
        ld a,(hl)
        push af                         ; the noise
        inc hl
        ld a,(hl)
        and VOLUME_MASK
        ld (ix+CHANNEL_VOLUME),a
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        call sound_set_duration
        inc (ix+CHANNEL_FIRST)          ; its place is free, which a program may be waiting for
        dec (ix+CHANNEL_QUEUED)
        inc (ix+CHANNEL_ROOM)
        ld hl,sound_playing
        ld a,(ix+CHANNEL_BIT)
        or (hl)
        ld (hl),a
        ld h,(ix+CHANNEL_EVENT+1)
        ld l,(ix+CHANNEL_EVENT)
        ld (ix+CHANNEL_EVENT+1),0
        ld a,h
        or a
        call nz,kl_kick

        ld e,0                          ; the mixer's bits to turn on
        pop af
        or a
        jr z,_no_noise
        ld c,a
        ld a,PSG_NOISE
        call mc_write_psg
        ld e,%111000
_no_noise:
        ld a,(ix+CHANNEL_ENVELOPES) ; a tone envelope can start from period 0
        and ENVELOPE_COUNT
        or (ix+CHANNEL_PERIOD)
        or (ix+CHANNEL_PERIOD+1)
        jr z,_no_tone
        ld a,e
        or %000111
        ld e,a
_no_tone:
        call sound_mix
        call sound_write_period
        call sound_restart_tone
    if !FIRMWARE_1_1
        call sound_note_volume_envelope ; 1.0 counts from 0 to 7 if the first step is 0, as the plain one is
        inc hl
        inc hl
        ld a,(hl)
        or a
        jr nz,sound_restart_volume
        sla (ix+CHANNEL_VOLUME)
        res 4,(ix+CHANNEL_VOLUME)
    endif
        ; falls through
; Play the volume envelope from its start.
sound_restart_volume:
        call sound_note_volume_envelope
        ld a,CHANNEL_VOLUME_PLAYER
        call sound_start_envelope
        ; falls through
; Take the volume envelope's next step. At its end a timed note goes on as it is; any other plays it
; again or stops.
sound_step_volume:
        ld a,CHANNEL_VOLUME_PLAYER
        ld c,HARDWARE_SECTION
        call sound_next_step
        jr nc,_ended
        or a
        jp m,_hardware
        jr z,_set
        ld a,e                          ; a step of 0 leaves the chip's envelope in charge
        or a
        jr z,sound_write_volume
        ld a,(ix+CHANNEL_VOLUME)
_set:
        add a,e
        and VOLUME_MASK
        ld (ix+CHANNEL_VOLUME),a
        jr sound_write_volume
_hardware:
        ld c,a
        ld a,PSG_ENVELOPE_SHAPE
        call mc_write_psg
        ld a,PSG_ENVELOPE_PERIOD
        call sound_write_pair
        ld (ix+CHANNEL_VOLUME),HARDWARE_VOLUME
        call sound_write_volume
        ld a,(ix+CHANNEL_VOLUME_PLAYER+PLAYER_SECTIONS)
        or a
        jr nz,sound_step_volume
        call sound_duration             ; as the last section of the last repeat, it is given time to be heard
        jp p,_linger
        and e
        inc a
        jr nz,sound_step_volume
_linger:
        ld (ix+CHANNEL_VOLUME_PLAYER+PLAYER_PAUSE),LONGEST_PAUSE
        ret
_ended:
        call sound_duration
        jr z,sound_stop
        ret p
        inc de
        call sound_set_duration
        jr nz,sound_restart_volume
        ; falls through
; Silence the channel.
sound_stop:
        ld hl,sound_playing
        ld a,(ix+CHANNEL_BIT)
        cpl
        and (hl)
        ld (hl),a
        ld e,0
        call sound_mix
        ld c,0
        jr sound_write_level

; Give the chip the note's volume.
sound_write_volume:
        ld c,(ix+CHANNEL_VOLUME)
        ; falls through

; The same for the volume in C.
sound_write_level:
        ld a,(ix+CHANNEL_NUMBER)
        add a,PSG_VOLUME
        jp mc_write_psg

; Turn the channel's tone and noise on or off. E = %000111 for tone, plus %111000 for noise.
sound_mix:
        ld a,(ix+CHANNEL_BIT)
        ld c,a
        add a,a
        add a,a
        add a,a
        or c
        ld c,a
        and e
        ld e,a
        ld a,(sound_mixer)
        or c
        xor e
        ; falls through

; Set the chip's mixer to A.
sound_set_mixer:
        ld (sound_mixer),a
        ld c,a
        ld a,PSG_MIXER
        jp mc_write_psg

; DE = the note's duration: ticks left, or minus the envelope's repeats. Sets the zero and sign flags.
sound_duration:
        ld e,(ix+CHANNEL_DURATION)
        ld d,(ix+CHANNEL_DURATION+1)
        ; falls through

; Make DE the duration, with the same flags.
sound_set_duration:
        ld (ix+CHANNEL_DURATION),e
        ld (ix+CHANNEL_DURATION+1),d
        ld a,d
        or a
        ret nz
        or e
        ret z
        xor a
        inc a
        ret

; A hundredth of a second of a playing note.
sound_tick:
        call sound_duration
        jr z,_untimed
        jp m,_untimed
        dec de
        call sound_set_duration
        jr z,sound_stop
_untimed:
        dec (ix+CHANNEL_TONE_PLAYER+PLAYER_PAUSE)
        call z,sound_step_tone
        dec (ix+CHANNEL_VOLUME_PLAYER+PLAYER_PAUSE)
        ret nz
        jp sound_step_volume

; HL = the note's volume envelope.
sound_note_volume_envelope:
        ld a,(ix+CHANNEL_ENVELOPES)
        rrca
        rrca
        rrca
        rrca
        and ENVELOPE_COUNT
        call sound_a_address
        jr nc,_plain
        ld a,(hl)
        add a,&FF
        ret c
_plain:
        ld hl,sound_plain_envelope
        ret

; Carry set and HL = the note's tone envelope, if it has one.
sound_note_tone_envelope:
        ld a,(ix+CHANNEL_ENVELOPES)
        and ENVELOPE_COUNT
        call sound_t_address
        ret nc
        ld a,(hl)
        and SECTION_COUNT_MASK
        add a,&FF
        ret

; Play the tone envelope from its start.
sound_restart_tone:
        call sound_note_tone_envelope
        jr c,_start
        xor a
        ld (ix+CHANNEL_TONE_PLAYER+PLAYER_STEPS),a
        ld (ix+CHANNEL_TONE_PLAYER+PLAYER_SECTIONS),a
        ret
_start:
        ld a,CHANNEL_TONE_PLAYER
        call sound_start_envelope
        ; falls through
; Take the tone envelope's next step.
sound_step_tone:
        ld a,CHANNEL_TONE_PLAYER
        ld c,ABSOLUTE_TONE_SECTION
        call sound_next_step
        jr c,_step
        call sound_note_tone_envelope
        ret nc
        bit ENVELOPE_REPEATS_BIT,(hl)
        ret z
        jr sound_restart_tone
_step:
        ld d,a
        cp c
        jr nc,_set
        ld a,e
        rla
        sbc a,a
        ld d,a
        ld l,(ix+CHANNEL_PERIOD)
        ld h,(ix+CHANNEL_PERIOD+1)
        add hl,de
        ex de,hl
_set:
        ld (ix+CHANNEL_PERIOD),e
        ld (ix+CHANNEL_PERIOD+1),d
        ; falls through

; Give the chip the note's period.
sound_write_period:
        ld e,(ix+CHANNEL_PERIOD)
        ld a,(ix+CHANNEL_PERIOD+1)
        and PERIOD_HIGH_MASK
        ld d,a
        ld a,(ix+CHANNEL_NUMBER)
        add a,a
        assert PSG_TONE = 0
        ; falls through
; Write DE to the chip's registers A and A+1.
sound_write_pair:
        push af
        ld c,e
        call mc_write_psg
        pop af
        inc a
        ld c,d
        jp mc_write_psg
