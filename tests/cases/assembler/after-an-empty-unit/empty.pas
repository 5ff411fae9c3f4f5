unit Empty;
interface
const Offset = 4;
implementation
end.
