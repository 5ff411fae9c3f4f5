unit V;{$O+} interface procedure Q; implementation procedure Q; begin end; end.
