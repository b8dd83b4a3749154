%YAML 1.1
---
# Two terminals on a computer that runs ser2net 4. Save this as /etc/ser2net.yaml, and restart ser2net. Then:
#
#     himmelbett play --bomber rfc2217://127.0.0.1:2001,asr33 --fighter rfc2217://127.0.0.1:2002,asr33
#
# Only a telnet(rfc2217) accepter lets the referee set the speed and word length.
# Anyone who can reach these ports can read a player's board, so they are on loopback. Reach them with:
#
#     ssh -N -L 2001:127.0.0.1:2001 -L 2002:127.0.0.1:2002 USER@SERVER

connection: &bomber
  accepter: telnet(rfc2217),tcp,127.0.0.1,2001
  connector: serialdev,/dev/ttyUSB0,9600n81,local
  options:
    kickolduser: true   # A new call replaces the old one, so a referee that lost power can reconnect at once.
    chardelay: false    # Send each key as it comes.

connection: &fighter
  accepter: telnet(rfc2217),tcp,127.0.0.1,2002
  connector: serialdev,/dev/ttyUSB1,9600n81,local
  options:
    kickolduser: true
    chardelay: false
