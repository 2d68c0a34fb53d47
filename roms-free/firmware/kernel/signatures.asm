; Published programs tell the models apart by peeking the low byte of a jump's target: at 6, at &39
; (see resident.asm) and at &BD71.
; Sources: what programs observe; tests/conformance/firmware.

; The jump at 5 always runs from the ROM, so its copy in RAM can hold anything.
RESET_SIGNATURE_ADDRESS equ 6
RESET_SIGNATURE         equ MODEL = 464 ? &80 : MODEL = 664 ? &7B : &91

; On the 464 and 664, the maths entry at &BD70 goes through a jump at an address with the right low byte.
SIGNED_MATHS_ENTRY      equ MODEL = 6128 ? 0 : &BD70
maths_signature         equ MODEL = 464 ? FONT-&100+&E8 : &0055

place_maths_signature macro model,routine
    if MODEL = model
        skip_to maths_signature
        jp routine
    endif
    endm

        place_maths_signature 664,real_int
