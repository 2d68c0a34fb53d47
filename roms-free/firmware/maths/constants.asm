; Constants of the functions. A polynomial is its number of terms, then its coefficients from the
; lowest power up. Most are the minimax fit that Remez's algorithm gives for the stated range.
; A few are then moved by a last bit, where that gives the genuine machines' results more often.

real_half:
        real_constant &80,&0000,&0000   ; 1/2
real_one:
        real_constant &81,&0000,&0000   ; 1
real_root_half:
        real_constant &80,&3504,&F334   ; the square root of 1/2
real_half_pi:
        real_constant &81,&490F,&DAA2   ; pi/2
real_ln_2:
        real_constant &80,&3172,&17F8   ; ln 2
real_log2_e:
        real_constant &81,&38AA,&3B29   ; 1/ln 2
real_log10_2:
        real_constant &7F,&1A20,&9A85   ; log10 2
real_per_pi:
        real_constant &7F,&22F9,&836E   ; 1/pi
real_per_180:
        real_constant &79,&360B,&60B6   ; 1/180
real_radian:
        real_constant &86,&652E,&E0D3   ; 180/pi

; log2((1+z)/(1-z)) / z in z^2, for z up to 3-2*sqrt(2); least absolute error.
real_log2_terms:
        db 4
        real_constant &82,&38AA,&3B20   ; 2.885390073
        real_constant &80,&7638,&9319   ; 0.9618007599
        real_constant &80,&139B,&0B67   ; 0.5765845419
        real_constant &7F,&5E56,&CB1F   ; 0.4342559314

; P and Q in f^2 such that f*P/Q = tanh(f*ln(2)/2), for f up to 1/2. These are Cody and Waite's
; (Software Manual for the Elementary Functions), scaled to base 2. Their last bits are chosen so that
; results are those seen on the genuine machines, by which programs test for perfect squares.
real_exp2_odd_terms:
        db 2
        real_constant &7E,&3172,&17F8   ; 0.1732867952
        real_constant &78,&01DE,&6009   ; 0.00198163838
real_exp2_even_terms:
        db 3
        real_constant &80,&0000,&0000   ; 0.5
        real_constant &7B,&52D5,&B80B   ; 0.02573667475
        real_constant &73,&0FEB,&22F4   ; 6.862568955e-05

; sin(z*pi/2) / z in z^2, for z up to 1; least relative error.
real_sine_terms:
        db 6
        real_constant &81,&490F,&DAA2   ; 1.570796327
        real_constant &80,&A55D,&E728   ; -0.6459640954
        real_constant &7D,&2335,&DFE1   ; 0.07969260126
        real_constant &79,&9968,&8901   ; -0.004681651017
        real_constant &74,&2807,&FBF0   ; 0.0001602470284
        real_constant &6E,&E61A,&2C59   ; -3.428790557e-06

; atan(z) / z in z^2, for z up to 1; least relative error.
real_arctangent_terms:
        db 11
        real_constant &80,&7FFF,&FFFE   ; 0.9999999995
        real_constant &7F,&AAAA,&A783   ; -0.3333332393
        real_constant &7E,&4CCB,&C378   ; 0.1999960462
        real_constant &7E,&9237,&F5B1   ; -0.1427915944
        real_constant &7D,&6265,&6AFB   ; 0.1105450017
        real_constant &7D,&B432,&E3C0   ; -0.08798768933
        real_constant &7D,&098B,&B779   ; 0.06716101969
        real_constant &7C,&B5B0,&2445   ; -0.04435743492
        real_constant &7B,&3678,&A037   ; 0.02227431576
        real_constant &79,&EBE8,&B19A   ; -0.007199370117
        real_constant &77,&0F03,&8922   ; 0.001091108789
