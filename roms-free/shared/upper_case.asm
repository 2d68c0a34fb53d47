; Make a letter a capital. The firmware and the disc ROM each have their own copy.
; Entry:    A = character
; Exit:     A
; Corrupts: F
upper_case:
        cp "a"
        ret c
        cp "z"+1
        ret nc
        sub "a"-"A"
        ret
