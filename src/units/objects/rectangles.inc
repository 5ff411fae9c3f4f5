{ TRect. }

procedure TRect.Assign(XA, YA, XB, YB: Integer); begin A.X := XA; A.Y := YA; B.X := XB; B.Y := YB end;
procedure TRect.Copy(R: TRect); begin Self := R end;
procedure TRect.Move(ADX, ADY: Integer); begin Assign(A.X + ADX, A.Y + ADY, B.X + ADX, B.Y + ADY) end;
function TRect.Empty: Boolean; begin Empty := (A.X >= B.X) or (A.Y >= B.Y) end;

procedure TRect.Grow(ADX, ADY: Integer);
begin
  Assign(A.X - ADX, A.Y - ADY, B.X + ADX, B.Y + ADY);
  if Empty then Assign(0, 0, 0, 0)
end;

procedure TRect.Intersect(R: TRect);
begin
  Assign(Greater(A.X, R.A.X), Greater(A.Y, R.A.Y), Lesser(B.X, R.B.X), Lesser(B.Y, R.B.Y));
  if Empty then Assign(0, 0, 0, 0)
end;

procedure TRect.Union(R: TRect);
begin
  Assign(Lesser(A.X, R.A.X), Lesser(A.Y, R.A.Y), Greater(B.X, R.B.X), Greater(B.Y, R.B.Y))
end;

function TRect.Contains(P: TPoint): Boolean;
begin
  Contains := (P.X >= A.X) and (P.X < B.X) and (P.Y >= A.Y) and (P.Y < B.Y)
end;

function TRect.Equals(R: TRect): Boolean;
begin
  Equals := (LongInt(A) = LongInt(R.A)) and (LongInt(B) = LongInt(R.B))
end;
