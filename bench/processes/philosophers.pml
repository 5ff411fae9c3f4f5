/* philosophers.pas for Spin. COUNT comes from the command line. */
#define wait(s) d_step { s > 0 -> s-- }
#define signal(s) s++

byte fork[COUNT] = 1;
byte room = COUNT - 1;

active [COUNT] proctype Philosopher()
{
  do
  :: wait(room);
     wait(fork[_pid]);
     wait(fork[(_pid + 1) % COUNT]);
     signal(fork[(_pid + 1) % COUNT]);
     signal(fork[_pid]);
     signal(room)
  od
}
