; The firmware's RAM, &B100 to &BFFF.
;
;   464          664 and 6128
;   &B100-&B1C7  &B82D-&B8F9   kernel
;   &B1C8-&B20B  &B7C3-&B803   screen pack
;   &B20C-&B327  &B6B5-&B7C2   text VDU
;   &B328-&B34B  &B693-&B6B4   graphics VDU
;   &B34C-&B54F  &B496-&B692   key manager
;   &B550-&B7FF  &B1ED-&B495   sound manager
;   &B800-&B8DB  &B118-&B1EC   cassette manager
;   &B8DC-&B8E3  &B114-&B117   line editor
;   &B8E4-&B8F7  &B100-&B113   maths pack
;                &B804-&B82C   printer translation
;   &B900-&BAFF                the kernel's resident code
;   &BB00-&BDCC                main jumpblock
;   &BDCD-&BDF6                indirections
;   &BE40-&BE7F                the disc ROM's (see ../disc/ram.asm)
;   &BF00-&BFFF                the machine stack
;
; Published programs PEEK and POKE many of these, so each pack keeps the published addresses, which
; `pinned` checks. Everything below FIRMWARE_RAM_END is zero when a program starts.
;
; Sources: the firmware guide.

FIRMWARE_RAM            equ &B100
FIRMWARE_RAM_END        equ MODEL = 464 ? &B900 : MODEL = 664 ? &B8F9 : &B8FA
RESIDENT_CODE           equ &B900
JUMPBLOCK               equ &BB00

; What a foreground program is offered.
FIRST_FREE_BYTE         equ &0040
LAST_FREE_BYTE          equ &ABFF
LAST_STATIC_BYTE        equ FIRMWARE_RAM-1

; ---- Structures

; An event block is a link, a count of the kicks not yet served, a class and a far address.
EVENT_CLASS             equ 3
LINK_SIZE               equ 2           ; a list ends at a link whose high byte is 0

; The header of a cassette block.
HEADER_NAME_SIZE        equ 16
HEADER_BLOCK            equ 16
HEADER_LAST             equ 17          ; not 0 in a file's last block
HEADER_TYPE             equ 18
HEADER_LENGTH           equ 19          ; of this block's data
HEADER_ADDRESS          equ 21          ; that this block's data came from
HEADER_FIRST            equ 23          ; not 0 in a file's first block
HEADER_FILE_LENGTH      equ 24
HEADER_ENTRY            equ 26
HEADER_SIZE             equ 64

; A cassette stream.
STREAM_STATE            equ 0
STREAM_BUFFER           equ 1           ; the caller's 2 KB
STREAM_POINTER          equ 3           ; the next character's place in it
STREAM_HEADER           equ 5
STREAM_SIZE             equ STREAM_HEADER+HEADER_SIZE

CHANNEL_SIZE            equ 63          ; laid out in sound/queues.asm
ENVELOPE_COUNT          equ 15
KEY_BUFFER_KEYS         equ 20
EXPANSION_BUFFER_SIZE   equ 152
TEXT_STREAMS            equ 8
TEXT_STREAM_SIZE        equ FIRMWARE_1_1 ? 14 : 15
CONTROL_BUFFER_SIZE     equ 10
INK_COUNT               equ 17          ; the border, then 16 pens
MAX_TRANSLATIONS        equ 20
COMMAND_NAME_SIZE       equ 16
FIRST_BACKGROUND_ROM    equ FIRMWARE_1_1 ? 0 : 1
BACKGROUND_ROM_LIMIT    equ FIRMWARE_1_1 ? 16 : 8

; ---- Kernel
        area &B100,&B82D
        variable kl_pending_queue,2     ; asynchronous events that wait for the interrupt to end
        variable km_break_unseen,1      ; the key manager's: 1 from a break until the next read of a key
        variable km_recent_scans,1      ; and a 1 for each scan still needed to see the last key go
        variable kl_activity,1          ; IN_INTERRUPT_BIT, IN_EVENTS_BIT
        variable kl_saved_stack,2
        variable kl_event_stack,128     ; asynchronous events run on this
        variable kl_event_stack_top,0
        pinned &B187,&B8B4
        variable kl_time,4              ; in 1/300 s, low byte first
        variable kl_time_overflow,1     ; takes the carry out of the clock
        variable kl_frame_list,2
        variable kl_fast_list,2
        variable kl_ticker_list,2
        variable kl_scan_countdown,1    ; interrupts until the next 1/50 s tick
        variable kl_sync_queue,2        ; synchronous events, most urgent first
        variable kl_sync_priority,1     ; class of the one being served, and SYNC_DISABLED_BIT
        variable kl_command_name,COMMAND_NAME_SIZE
        variable kl_command_list,2      ; RSX tables and background ROMs, newest first
    if MODEL = 6128
        variable kl_ram_bank,1
    endif
        pinned &B1A8,MODEL = 664 ? &B8D5 : &B8D6
        variable kl_selected_rom,1
        variable kl_foreground,2        ; the running program's entry
        variable kl_foreground_rom,1    ; and its ROM
        variable kl_rom_workspaces,2*(BACKGROUND_ROM_LIMIT-FIRST_BACKGROUND_ROM)
        area_ends &B1C8,FIRMWARE_RAM_END

; ---- Screen pack
        area &B1C8,&B7C3
        variable scr_mode,1             ; programs poke it, so nothing derived from it is kept
        variable scr_offset,2
        variable scr_base,1             ; high byte of the screen's address
        variable scr_write_jump,3       ; a jump to the routine of the graphics write mode
        variable scr_pixel_masks,8      ; 464 only: each pixel of a byte, from the left
        pinned &B1D7,&B7D2
        variable scr_flash_periods,2    ; second, first
        variable scr_second_inks,INK_COUNT ; hardware colours
        variable scr_first_inks,INK_COUNT
        variable scr_flash_phase,1      ; 0 while the first colours show
        variable scr_inks_changed,1     ; not 0: the hardware is behind
        variable scr_flash_countdown,1
        variable scr_flash_block,LINK_SIZE+EVENT_SIZE
        area_ends &B20C,&B804

; ---- Text VDU
        area &B20C,&B6B5
        variable txt_stream,1           ; the selected one
        variable txt_streams,TEXT_STREAMS*TEXT_STREAM_SIZE
        pinned &B285,&B726
        variable txt_current,0          ; the selected stream's state. Positions are physical, from 0
        variable txt_cursor,0
        variable txt_row,1
        variable txt_column,1
        variable txt_windowed,1         ; not 0 if the window is less than the screen
        variable txt_top_left,0
        variable txt_top,1
        variable txt_left,1
        variable txt_bottom_right,0
        variable txt_bottom,1
        variable txt_right,1
        variable txt_roll_count,1       ; less one for each roll up, more for each roll down
        variable txt_flags,1            ; CURSOR_DISABLED, CURSOR_OFF, and in 1.1 VDU_DISABLED
    if !FIRMWARE_1_1
        variable txt_enabled,1          ; 0 while the VDU is disabled
    endif
        pinned &B28F,&B72F
        variable txt_pen,1              ; encoded
        variable txt_paper,1
        variable txt_transparent,1
        unused 1
        variable txt_graphic,1          ; not 0: characters go to the graphics VDU
        pinned &B294,&B734
        variable txt_first_matrix,1     ; the first character that the user may define
        variable txt_has_matrices,1
        variable txt_matrices,2
        variable txt_unpacked,32        ; a character as screen bytes
        variable txt_control_length,1
        variable txt_control_buffer,CONTROL_BUFFER_SIZE
        pinned &B2C3,&B763
        variable txt_control_table,32*3
        area_ends &B328,&B7C3

; ---- Graphics VDU
        area &B328,&B693
        variable gra_origin_x,2         ; standard coordinates
        variable gra_origin_y,2
        variable gra_cursor_x,2         ; user coordinates
        variable gra_cursor_y,2
        variable gra_left,2             ; the window, in pixels
        variable gra_right,2
        variable gra_top,2
        variable gra_bottom,2
        pinned &B338,&B6A3
        variable gra_pen,1              ; encoded
        variable gra_paper,1
        variable gra_scratch,13         ; laid out in graphics/lines.asm and graphics/fill.asm
        pinned &B347,&B6B2
        variable gra_first_point,1      ; 1.1 only, as are the next two. 0: lines leave out their first point
        variable gra_line_mask,1
        variable gra_transparent,1
        area_ends &B34C,&B6B5

; ---- Key manager
        area &B34C,&B496
        variable km_normal_table,KEY_COUNT
        variable km_shift_table,KEY_COUNT
        variable km_control_table,KEY_COUNT
        variable km_repeat_table,KEY_ROWS ; a bit for each key
        variable km_own_expansions,EXPANSION_BUFFER_SIZE
        variable km_expansion_index,1   ; of the next character of the string being read
        variable km_expansion_token,1   ; 0 if none is
        pinned &B4E0,&B62A
        variable km_returned,1          ; the character put back, or KEY_IGNORED
        variable km_expansions,2        ; 32 strings, each after its length
        variable km_expansions_limit,2
        variable km_expansions_end,2
        pinned &B4E7,&B631
        variable km_shift_lock,1
        variable km_caps_lock,1
        variable km_repeat_speed,1
        variable km_repeat_delay,1
        pinned &B4EB,&B635
        variable km_pressed,KEY_ROWS    ; 1 for a key seen in either of the last two scans
        variable km_matrix,KEY_ROWS     ; the last scan, as the hardware gives it: 0 for a key down
        variable km_last_scan,KEY_ROWS  ; 1 for a key down
        variable km_repeat_countdown,1
        variable km_repeat_key,2        ; its row, then its bit
        variable km_break_armed,1
        variable km_break_block,EVENT_SIZE
        variable km_buffer,2*KEY_BUFFER_KEYS ; a ring. Each key is its row with SHIFT and CONTROL, then its bit
        pinned &B53C,&B686
        variable km_buffer_room,1       ; free places, plus 1
        variable km_buffer_written,1    ; the place last written
        variable km_buffer_waiting,1    ; keys, plus 1
        variable km_buffer_read,1       ; the place last read
        variable km_buffer_count,1      ; keys again: none repeats unless this is 0
        variable km_normal_pointer,2    ; programs point these at tables of their own
        variable km_shift_pointer,2
        variable km_control_pointer,2
        variable km_repeat_pointer,2
        area_ends &B550,&B693

; ---- Sound manager
        area &B551,&B1ED
        variable sound_held,1           ; what was playing at SOUND HOLD
        variable sound_playing,1        ; a bit for each channel
        variable sound_countdown,1      ; interrupts until the next 1/100 s tick
        unused 8
        pinned &B55C,&B1F8
        variable sound_channels,3*CHANNEL_SIZE
        variable sound_mixer,1          ; what the chip's mixer register holds
        pinned &B61A,&B2B6
        variable sound_volume_envelopes,ENVELOPE_COUNT*ENVELOPE_SIZE
        variable sound_tone_envelopes,ENVELOPE_COUNT*ENVELOPE_SIZE
        area_ends &B800,&B496

; ---- Cassette manager
        area &B800,&B118
        variable cas_quiet,1            ; not 0: no prompts and no progress messages
        variable cas_prompted,1         ; low byte of the last prompt's address
        variable cas_in,STREAM_SIZE
        variable cas_out,STREAM_SIZE
        pinned &B88C,&B1A4
        variable cas_found_header,HEADER_SIZE ; the last one read
        variable cas_stack,2            ; for giving up a record
        variable cas_sync,1             ; the record's first byte
        variable cas_threshold,1        ; reading: a longer bit is a one
        variable cas_level,1            ; reading: the tape's level at the last edge; writing: the last bit
        pinned &B8D1,&B1E9
        variable cas_precompensation,1  ; both in units of 4 microseconds
        variable cas_half_zero,1
        variable cas_crc,2
        area_ends &B8DC,&B1ED

; ---- Line editor
        area &B8DC,&B114
        variable edit_roll_count,1      ; txt_roll_count when the copy cursor was last placed
        variable edit_overwrite,1
        variable edit_copy_cursor,0     ; logical; both 0 if there is none
        variable edit_copy_row,1
        variable edit_copy_column,1
        area_ends &B8E4,&B118

; ---- Maths pack
        area &B8E4,&B100
        variable maths_seed,4           ; the state of RND
        variable maths_operand,REAL_SIZE ; private to division
        variable maths_x,REAL_SIZE      ; a function's argument
        variable maths_square,REAL_SIZE ; the variable of a polynomial
        variable maths_degrees,1        ; not 0 when angles are in degrees
        area_ends FIRMWARE_RAM_END,&B114

; ---- Machine pack
    if FIRMWARE_1_1
        area 0,&B804
        variable mc_translations,1+2*MAX_TRANSLATIONS ; a count, then screen codes and printer codes
        area_ends 0,&B82D
    endif

; ---- Indirections: jumps that the firmware itself goes through, and that programs may patch
        area &BDCD,&BDCD
        variable IND_TXT_DRAW_CURSOR,ENTRY_BYTES
        variable IND_TXT_UNDRAW_CURSOR,ENTRY_BYTES
        variable IND_TXT_WRITE_CHAR,ENTRY_BYTES
        variable IND_TXT_UNWRITE,ENTRY_BYTES
        variable IND_TXT_OUT_ACTION,ENTRY_BYTES
        variable IND_GRA_PLOT,ENTRY_BYTES
        variable IND_GRA_TEST,ENTRY_BYTES
        variable IND_GRA_LINE,ENTRY_BYTES
        variable IND_SCR_READ,ENTRY_BYTES
        variable IND_SCR_WRITE,ENTRY_BYTES
        variable IND_SCR_MODE_CLEAR,ENTRY_BYTES
        variable IND_KM_TEST_BREAK,ENTRY_BYTES
        variable IND_MC_WAIT_PRINTER,ENTRY_BYTES
        variable IND_KM_SCAN_KEYS,ENTRY_BYTES ; 1.1 only
