; The maths entries of the jumpblock, which follow the editor's. The 464 has 48, the others 32.
; Sources: see maths.asm.

        entry real_move
        entry real_from_integer
        entry real_from_binary
        entry real_to_integer
        entry real_to_binary
        entry real_fix
        entry real_int
        entry real_to_decimal
        entry real_scale
        entry real_add
    if MODEL = 464
        entry real_subtract
    else
        entry real_random
    endif
        entry real_reverse_subtract
        entry real_multiply
        entry real_divide
    if MODEL = 464
        entry real_add_exponent
    else
        entry real_last_random
    endif
        entry real_compare
        entry real_negate
        entry real_signum
        entry real_set_angle_mode
        entry real_pi
        entry real_sqr
        entry real_power
        entry real_log
        entry real_log10
        entry real_exp
        entry real_sine
        entry real_cosine
        entry real_tangent
        entry real_arctangent
        entry real_from_long_binary
        entry real_random_reset
        entry real_random_seed
    if MODEL = 464
        entry real_random
        entry real_last_random
        entry int_to_decimal
        entry int_unsigned_to_decimal
        entry int_apply_sign
        entry int_add
        entry int_subtract
        entry int_reverse_subtract
        entry int_multiply
        entry int_divide
        entry int_modulo
        entry int_unsigned_multiply
        entry int_unsigned_divide
        entry int_compare
        entry int_negate
        entry int_signum
    endif
