unit Two;
interface
uses One;
implementation
end.
