
{$I again.inc}
