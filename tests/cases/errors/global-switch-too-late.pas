{ A switch that holds for a whole module must come before its declarations. }
var n: Integer;
{$N+}
begin end.
