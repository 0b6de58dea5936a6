create database if not exists shop;

create table if not exists shop.accounts (id string, branch string, balance bigint) stored as orc;

insert overwrite table shop.accounts
values ('a1', 'north', 100), ('a2', 'north', 40), ('a3', 'south', 70);
