; The CPC's ports and their bits, from the data sheets of the 8255, the 6845 and the AY-3-8912.
; Devices decode only the high byte of a port's address, which is what is named here.

GATE_ARRAY              equ &7F
CRTC_SELECT             equ &BC         ; the next port writes to the selected register
ROM_SELECT              equ &DF
PRINTER_PORT            equ &EF
PPI_A                   equ &F4         ; the sound chip's data bus
PPI_B                   equ &F5         ; inputs
PPI_C                   equ &F6         ; outputs
PPI_CONTROL             equ &F7
EXPANSION_RESET         equ &F8FF       ; a whole address

; Gate array commands.
GA_PEN                  equ &00
GA_BORDER               equ &10
GA_COLOUR               equ &40
GA_CONFIGURE            equ &80
GA_RAM                  equ &C0
GA_MODE_MASK            equ %0011
GA_ROM_MASK             equ %1100
LOWER_ROM_OFF_BIT       equ 2
UPPER_ROM_OFF_BIT       equ 3
LOWER_ROM_OFF           equ 1 << LOWER_ROM_OFF_BIT
UPPER_ROM_OFF           equ 1 << UPPER_ROM_OFF_BIT
GA_AT_RESET             equ GA_CONFIGURE | UPPER_ROM_OFF | 1

CRTC_START_HIGH         equ 12          ; the next register is the low byte

; Port B. Bit 0 is the frame flyback and bit 7 the tape's level; both are tested by rotating.
FIFTY_HERTZ_BIT         equ 4
PRINTER_BUSY_BIT        equ 6

; Port C. The low four bits select a row of the keyboard.
TAPE_MOTOR              equ &10
TAPE_LEVEL              equ &20
PSG_READ                equ &40
PSG_WRITE               equ &80
PSG_SELECT              equ &C0

; The PPI's control port.
PPI_A_OUTPUT            equ &82
PPI_A_INPUT             equ &92
PPI_TAPE_LOW            equ 5*2         ; clears bit 5 of port C; one more sets it

PRINTER_STROBE          equ &80

; Sound chip registers. Those of channels B and C follow those of A.
PSG_TONE                equ 0
PSG_NOISE               equ 6
PSG_MIXER               equ 7
PSG_VOLUME              equ 8
PSG_ENVELOPE_PERIOD     equ 11
PSG_ENVELOPE_SHAPE      equ 13
PSG_KEYBOARD            equ 14

; The screen is eight blocks of 2 KB, one for each pixel line of a character row.
SCREEN_SIZE             equ &4000
SCREEN_ROWS             equ 25
SCREEN_LINES            equ SCREEN_ROWS*8
ROW_BYTES               equ 80
BLOCK_MASK              equ &07         ; in an address's high byte: the place within a block
LINE_MASK               equ &38         ; and which block
LINE_STEP               equ &08
BASE_MASK               equ &C0
