{ Include files nest only so deep. }
{$I again.inc}
begin end.
