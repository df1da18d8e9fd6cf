bool doubles();

int main()
{
    return doubles() ? 0 : 1;
}
