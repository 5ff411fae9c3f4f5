var F: file of Text;
begin end.
