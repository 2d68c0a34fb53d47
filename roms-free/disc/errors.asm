; The error numbers that the disc ROM adds to the cassette manager's. REPORTED is added once the user
; has been told.
; Sources: the DDI-1's published interface; tests/conformance/files.

BAD_COMMAND             equ &10
ALREADY_EXISTS          equ &11
NOT_FOUND               equ &12
DIRECTORY_FULL          equ &13
DISC_FULL               equ &14
DISC_CHANGED            equ &15
READ_ONLY               equ &16
CONTROLLER_ERROR        equ &40         ; with the controller's reasons in the low bits
REPORTED                equ &80
