10 REM Guess the number
20 REM secret: the number to find. guess: the latest try. tries: how many so far
30 MODE 1:PRINT "I think of a number from 1 to 100."
40 RANDOMIZE TIME:secret=1+INT(RND*100):tries=0:guess=0
100 REM Main loop
110 WHILE guess<>secret
120 INPUT "Your guess";guess:tries=tries+1
130 IF guess<secret THEN PRINT "Too low."
140 IF guess>secret THEN PRINT "Too high."
150 WEND
160 SOUND 1,239,20:PRINT "Right! Tries:";tries
