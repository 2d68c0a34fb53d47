10 REM The 27 colours, nine at a time
20 MODE 0:BORDER 0:INK 0,0:INK 1,26
30 PEN 1:LOCATE 4,2:PRINT"THE 27 COLOURS"
40 LOCATE 4,24:PRINT"SPACE for more"
100 REM Each page has one level of green
110 FOR page=0 TO 2
120 FOR bar=0 TO 8
130 colour=9*page+bar:INK bar+2,colour
140 LOCATE 1,5+2*bar:PAPER 0:PRINT USING"## ";colour;
150 PAPER bar+2:PRINT SPACE$(16);
160 NEXT bar
170 WHILE INKEY$<>" ":WEND
180 NEXT page
190 GOTO 110
