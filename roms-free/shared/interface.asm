; The numbers that pass between the three ROMs, and between them and programs. From the firmware guide.

UPPER_ROM               equ &C000
STACK_TOP               equ &C000
ENTRY_BYTES             equ 3           ; of a jumpblock entry
OPCODE_JP               equ &C3
OPCODE_RST              equ &C7         ; plus the restart's address
OPCODE_RET              equ &C9

; An upper ROM's class.
CLASS_BACKGROUND        equ 1
CLASS_ON_BOARD          equ &80         ; the foreground ROM that is built in

; ROM numbers in a far address.
FAR_STATE_ONLY          equ &FC         ; those from here up only set the ROM state
FAR_UPPER_ROM           equ &FD
FAR_RAM                 equ &FF

; Events. Bits 1 to 4 of a class are a synchronous event's priority.
EVENT_SIZE              equ 7           ; link, count, class, routine, ROM
TICKER_SIZE             equ 6           ; link, count and recharge count, before a ticker's event
EVENT_NEAR              equ &01
EVENT_EXPRESS_BIT       equ 6
EVENT_EXPRESS           equ 1 << EVENT_EXPRESS_BIT
EVENT_ASYNCHRONOUS      equ &80

; Characters.
QUOTE_NEXT              equ 1           ; has the next control code shown as its symbol
BEL                     equ 7
BACKSPACE               equ 8
TAB                     equ 9
LF                      equ 10
CURSOR_UP               equ 11
CLEAR_WINDOW            equ 12
CR                      equ 13
ERASE_TO_END_OF_ROW     equ 18
LAST                    equ &80         ; marks the last character of a name
MATRIX_SIZE             equ 8           ; bytes of a character's shape

; Keys.
KEY_ROWS                equ 10
KEY_COUNT               equ KEY_ROWS*8
BREAK_MARKER            equ &EF         ; stands in the key buffer at a break, and is read as itself
KEY_ESCAPE              equ &FC

; The screen.
MODE_COUNT              equ 3
COLOUR_COUNT            equ 32          ; the 27, and five duplicates
CURSOR_OFF_BIT          equ 1           ; in what TXT ASK STATE gives

; A section of an envelope is a number of steps, a step's size and a pause. A first byte from one of
; these up marks the other form.
SECTION_SIZE            equ 3
HARDWARE_SECTION        equ &80         ; in place of the steps: the chip's shape, then its period
ABSOLUTE_TONE_SECTION   equ &F0         ; in place of the steps and size: a period, high half first
ENVELOPE_SIZE           equ 16
ENVELOPE_REPEATS_BIT    equ 7           ; in a tone envelope's count of sections

; Files, on tape or disc.
FILE_BUFFER_SIZE        equ 2048        ; what a caller lends to a stream or to the catalogue
WRONG_STATE             equ &0E         ; the error of a stream that is not open, or open already
HARD_END                equ &0F
SOFT_END                equ &1A         ; ends a text file on disc, and is also the error for that

; A file's type.
TYPE_MASK               equ %1111
TYPE_PROTECTED_BIT      equ 0
TYPE_PROTECTED          equ 1 << TYPE_PROTECTED_BIT
TYPE_BASIC              equ 0
TYPE_BINARY             equ 2
TYPE_ASCII              equ 6
ASCII_FILE              equ &10 | TYPE_ASCII ; with the version that an opened stream is given

; The tape at 1000 baud, in microseconds.
DEFAULT_HALF_ZERO       equ 333
DEFAULT_PRECOMPENSATION equ 25

; A real is four mantissa bytes, lowest first, then an exponent. See firmware/maths/maths.asm.
REAL_SIZE               equ 5
REAL_TOP                equ 3           ; offset of the byte that holds the sign
REAL_EXPONENT           equ 4
REAL_SIGN               equ &80
REAL_BIAS               equ 128
