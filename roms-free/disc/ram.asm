; The disc ROM's RAM: a workspace below the firmware's (at &A700, unless a program moves it), and
; &BE40 to &BE7F. What programs are known to PEEK and POKE is at its published place.

; Give the next SIZE bytes the name NAME.
field macro name,size
name                    equ next_field
next_field defl next_field+(size)
        endm

; Go on laying out at PLACE, which must not have been passed.
fields_at macro place
        if next_field > (place)
        .error a field has run into the next published one
        endif
next_field defl place
        endm

; HL = the address of a place in the workspace. Nothing else changes.
locate macro place
        call workspace_address
        dw place
        endm

; The same for IX.
locate_ix macro place
        push hl
        locate place
        ex (sp),hl
        pop ix
        endm

RECORD_SIZE             equ 128
SECTOR_SIZE             equ 512
RECORDS_PER_BLOCK       equ 8
RECORDS_PER_EXTENT      equ 128
BUFFER_SIZE             equ 2048        ; what a caller lends to a stream or to the catalogue
STEM_SIZE               equ 8
EXTENSION_SIZE          equ 3
NAME_SIZE               equ STEM_SIZE+EXTENSION_SIZE
DRIVES                  equ 2
USERS                   equ 16
NO_DRIVE                equ &FF

; ---- A directory entry: one extent of a file, which is up to 16 blocks of 1 KB
next_field defl 0
        field ENTRY_USER,1              ; or UNUSED
        field ENTRY_NAME,STEM_SIZE
        field ENTRY_EXTENSION,EXTENSION_SIZE ; bit 7 of the first: read-only; of the second: hidden
        field ENTRY_EXTENT,3
        field ENTRY_RECORDS,1
        field ENTRY_BLOCKS,16
        field ENTRY_SIZE,0
BLOCKS_PER_EXTENT       equ ENTRY_SIZE-ENTRY_BLOCKS
UNUSED                  equ &E5

; ---- A file: a drive and a directory entry. A name is the same, up to the end of its extension
next_field defl 0
        field FILE_DRIVE,1              ; NO_DRIVE while it is closed
        field FILE_USER,1
        field FILE_NAME,STEM_SIZE
        field FILE_EXTENSION,EXTENSION_SIZE
        field FILE_EXTENT,3
        field FILE_RECORDS,1
        field FILE_BLOCKS,BLOCKS_PER_EXTENT
        field FILE_POSITION,3           ; the next record
        field FILE_SIZE,0
NAME_BYTES              equ FILE_EXTENT

; ---- The header in the first record of all but ASCII files
next_field defl 0
        field HEADER_USER,1
        field HEADER_NAME,STEM_SIZE
        field HEADER_EXTENSION,EXTENSION_SIZE
        fields_at 18
        field HEADER_TYPE,1
        field HEADER_BUFFERED,2         ; bytes in the stream's buffer
        field HEADER_ADDRESS,2
        field HEADER_FIRST,1
        field HEADER_LENGTH,2
        field HEADER_ENTRY,2
        fields_at 64
        field HEADER_BYTES,3            ; the length that counts; while reading, what is left
        field HEADER_CHECKSUM,2
        field HEADER_SIZE,0

; ---- A stream
next_field defl 0
        field STREAM_USE,1              ; 0 until it is read or written
        field STREAM_BUFFER,2
        field STREAM_POINTER,2
        field STREAM_HEADER,HEADER_SIZE
        field STREAM_SIZE,0
BY_CHARACTER            equ 1
DIRECT                  equ 2

; ---- A drive: CP/M's parameter block with Amstrad's extension, and what is known of its disc
next_field defl 0
        field DRIVE_RECORDS_PER_TRACK,2
        field DRIVE_BLOCK_SHAPE,3       ; shift, mask and extent mask: only 1 KB blocks are understood
        field DRIVE_LAST_BLOCK,2
        field DRIVE_LAST_ENTRY,2
        field DRIVE_DIRECTORY_BLOCKS,2  ; as the start of DRIVE_ALLOCATION
        field DRIVE_CHECKED_RECORDS,2
        field DRIVE_RESERVED_TRACKS,2
        field DRIVE_FIRST_SECTOR,1
        field DRIVE_SECTORS,1
        field DRIVE_GAP,1
        field DRIVE_FORMAT_GAP,1
        field DRIVE_FILLER,1
        field DRIVE_SIZE_CODE,1
        field DRIVE_RECORDS_PER_SECTOR,1
        field DRIVE_TRACK,1             ; where the head is
        field DRIVE_ALIGNED,1           ; 0 until the head has found track 0
        field DRIVE_FIXED_FORMAT,1      ; not 0: the format is not read from the disc
        field DRIVE_CHECKSUMS,16        ; one for each sector of the directory
        field DRIVE_ALLOCATION,23       ; a bit for each block in use, from bit 7
        field DRIVE_SIZE,0
FORMAT_SIZE             equ DRIVE_TRACK
ALLOCATION_SIZE         equ DRIVE_SIZE-DRIVE_ALLOCATION

; ---- CP/M's header for a drive, through which programs find the above
DRIVE_HEADER_POINTERS   equ 8           ; directory buffer, parameters, checksums, allocation
DRIVE_HEADER_SIZE       equ 16

CASSETTE_ENTRIES        equ 13

; A CALL of code that was never loaded runs up through empty memory, and into the workspace. Traps of
; RST 0 restart the machine then, before it reaches the saved entries of the tape.
TRAP_SIZE               equ 5
OPCODE_RESTART          equ &C7

; ---- The workspace, as offsets from IY
next_field defl 0
        field default_drive,1
        field default_user,1
        field active_drive,1            ; the one that the file system is working on
        field first_trap,TRAP_SIZE
        fields_at &008
        field in_file,FILE_SIZE
        field out_file,FILE_SIZE        ; named with $$$ until it is closed
        field in_stream,STREAM_SIZE
        field out_stream,STREAM_SIZE
        field first_name,NAME_BYTES
        field second_name,NAME_BYTES
        field second_trap,TRAP_SIZE
        fields_at &164
        field tape_entries,CASSETTE_ENTRIES*ENTRY_BYTES ; what the jumpblock held before
        field dispatcher,3              ; the far address that the jumpblock now calls
        fields_at &190
        field drives,DRIVES*DRIVE_SIZE
        field drive_headers,DRIVES*DRIVE_HEADER_SIZE
        field directory_buffer,RECORD_SIZE ; only for programs that expect one
        field sector_buffer,SECTOR_SIZE
        field header_block,1            ; the output file's first block if it has a header, else 0
        fields_at &500
        field WORKSPACE_SIZE,0
in_header               equ in_stream+STREAM_HEADER
out_header              equ out_stream+STREAM_HEADER

; ---- At fixed addresses
        fields_at &BE40
        field FIXED_RAM,0
        field drive_headers_pointer,2
        field drives_pointer,2
        field motor_start_time,2        ; in 1/50 s
        field motor_stop_time,2
        field write_off_time,1          ; in 10 microseconds
        field head_settle_time,1        ; in milliseconds
        field step_time,1
        field result_count,1
        field results,7                 ; the controller's last answer
        fields_at &BE53
        field entry_number,2            ; of the directory entry last looked at
        field cached_drive,1            ; whose sector is in sector_buffer, or NO_DRIVE
        field cached_sector,2           ; counted from the start of the directory
        field cache_changed,1           ; not 0: it has yet to be written
        field logging_in,1              ; not 0: a fault of the disc counts as a bad command
        fields_at &BE5F
        field motor_running,1
        fields_at &BE62
        field sector_buffer_pointer,2
        field failure_stack,2           ; where `fail` returns from
        field tries,1
        field motor_ticker,6
        field motor_event,7
        field wanted_sector,1
        field operation,1               ; the controller's command
        field transfer_address,2
        field messages_off,1
        fields_at &BE7D
        field workspace_pointer,2
        field entry_hook,1              ; a RET
        field FIXED_RAM_END,0
