10 REM Spirals. Try another turn!
20 turn=121:DEG
30 MODE 1:BORDER 0:INK 0,0
40 INK 1,24:INK 2,7:INK 3,11
50 ORIGIN 320,200
100 REM Each line is longer than the last
110 FOR size=2 TO 196 STEP 1.5
120 angle=angle+turn:shade=shade MOD 3+1
130 DRAW 1.5*size*COS(angle),size*SIN(angle),shade
140 NEXT
150 LOCATE 1,25:PRINT"turn =";turn;
200 REM The inks go round, and the picture shimmers
210 first=24:second=7:third=11
220 WHILE INKEY$=""
230 spare=first:first=second:second=third:third=spare
240 INK 1,first:INK 2,second:INK 3,third
250 later=TIME+120:WHILE TIME<later:WEND
260 WEND
