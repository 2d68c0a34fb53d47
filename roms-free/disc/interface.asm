; What the disc ROM uses of the firmware, and the numbers that it shares with programs.

UPPER_ROM               equ &C000
JUST_RETURN             equ &000F       ; a RET in the low kernel jumpblock
FAR_CALL                equ &18
RAM_LAM                 equ &20
OPCODE_FAR_CALL         equ &C7+FAR_CALL
OPCODE_RET              equ &C9
ENTRY_BYTES             equ 3           ; of a jumpblock entry

KL_CURR_SELECTION       equ &B912
KL_LDIR                 equ &B91B
KL_LDDR                 equ &B91E
KM_WAIT_CHAR            equ &BB06
KM_READ_CHAR            equ &BB09
TXT_OUTPUT              equ &BB5A
TXT_GET_WINDOW          equ &BB69
TXT_GET_CURSOR          equ &BB78
TXT_CUR_ON              equ &BB81
TXT_CUR_OFF             equ &BB84
CAS_IN_OPEN             equ &BC77
CAS_OUT_OPEN            equ &BC8C
CAS_CATALOG             equ &BC9B
KL_ADD_TICKER           equ &BCE9
KL_DEL_TICKER           equ &BCEC
KL_INIT_EVENT           equ &BCEF

EVENT_ASYNCHRONOUS      equ &80

BELL                    equ 7
LF                      equ 10
CR                      equ 13
SOFT_END                equ &1A         ; ends a text file, and is also the error number for that

; Error numbers. REPORTED is added once the user has been told.
WRONG_STATE             equ &0E
HARD_END                equ &0F
BAD_COMMAND             equ &10
ALREADY_EXISTS          equ &11
NOT_FOUND               equ &12
DIRECTORY_FULL          equ &13
DISC_FULL               equ &14
DISC_CHANGED            equ &15
READ_ONLY               equ &16
CONTROLLER_ERROR        equ &40         ; with the controller's reasons in the low bits
REPORTED                equ &80

; A file's type.
TYPE_PROTECTED_BIT      equ 0
TYPE_MASK               equ %1111
TYPE_BASIC              equ 0
TYPE_BINARY             equ 2
TYPE_ASCII              equ 6
ASCII_FILE              equ &16
