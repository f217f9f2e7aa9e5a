#!/bin/sh
# Synthesises the neutral theme's sounds. Each is a formula of the time t, in seconds.
set -eu
cd "$(dirname "$0")"

sound() {
	ffmpeg -v error -y -f lavfi -i "aevalsrc='$3':d=$2:s=44100" -af "afade=t=out:st=$(echo "$2" | awk '{print $1 - 0.02}'):d=0.02" \
		-b:a 128k -map_metadata -1 -id3v2_version 0 -fflags +bitexact "$1.mp3"
}

# pluck STEP SEMITONES: a note every STEP seconds, so many semitones above middle C.
pluck() { echo "sin(2*PI*261.63*pow(2,($2)/12)*mod(t,$1))*exp(-5*mod(t,$1)/$1)"; }

sound click 0.08 "0.4*sin(2*PI*1400*t)*exp(-70*t)"
sound thud 0.18 "0.7*sin(2*PI*(150-260*t)*t)*exp(-22*t)"
sound buzz 0.3 "0.25*(sin(2*PI*140*t)+sin(2*PI*148*t))*lt(mod(t,0.15),0.11)"
sound coin 0.4 "0.35*sin(2*PI*if(lt(t,0.08),988,1319)*t)*exp(-8*t)"
sound whirr 0.7 "0.3*sin(2*PI*520*t)*exp(-90*mod(t,0.06))"
sound riser 1.2 "0.25*t*sin(2*PI*(220+200*t)*t)*(0.7+0.3*sin(2*PI*12*t))"
sound fanfare 0.84 "0.4*$(pluck 0.14 "12+floor(t/0.14)*4-eq(floor(t/0.14),2)-eq(floor(t/0.14),5)")"
sound music 3.2 "0.2*$(pluck 0.4 "mod(floor(t/0.4),4)*4-eq(mod(floor(t/0.4),4),2)-5*gte(t,1.6)")+0.2*$(pluck 1.6 "-12-5*gte(t,1.6)")"
