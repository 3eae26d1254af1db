# From the repository's root:
#     docker build -f docker/Dockerfile -t stockstill .
ARG BASE=docker.io/library/debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY tools/install-packages tools/
COPY tools/packages/build.txt tools/packages/
RUN tools/install-packages build
COPY . .
RUN tools/build && strip build/bin/stockstill
# The libraries' package names change with the base, so they are read from the program.
RUN objdump -p build/bin/stockstill | awk '$1 == "NEEDED" { print "*/" $2 }' | xargs dpkg-query --search \
    | grep -v '^diversion' | cut -d : -f 1 | sort -u >libraries.txt

FROM ${BASE}
COPY --from=build /source/libraries.txt /usr/share/stockstill/
RUN apt-get update -qq \
    && xargs apt-get install -y -qq --no-install-recommends </usr/share/stockstill/libraries.txt \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin stockstill \
    && install -d -o stockstill -g stockstill /var/lib/stockstill /var/cache/stockstill
COPY --from=build /source/build/bin/stockstill /usr/local/bin/
COPY LICENSE /usr/share/stockstill/

# By number, which is how Kubernetes can tell that it is not root.
USER 10001:10001
ENV XDG_CACHE_HOME=/var/cache STOCKSTILL_LISTEN=[::]:7717
RUN stockstill bake

EXPOSE 7717/udp 7718/tcp
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s CMD ["stockstill", "health", "--ready"]
ENTRYPOINT ["stockstill"]
CMD ["serve"]
